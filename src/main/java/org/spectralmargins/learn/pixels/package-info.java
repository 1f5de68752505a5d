/** The features of single pixels, and the training of classifiers on them. */
package org.spectralmargins.learn.pixels;
