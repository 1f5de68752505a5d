/** The child JVM, and the only package that imports TensorFlow. It has no other library. */
package org.spectralmargins.network.engine;
