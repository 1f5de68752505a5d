/** The TensorFlow classifiers. TensorFlow itself runs in a child JVM, the engine. */
package org.spectralmargins.network;
