/** The classifiers of single pixels: a tree and two small networks, all in plain Java. */
package org.spectralmargins.learn.pixels.method;
