/** Datasets, splits, metrics, the classifier interface and the model file. */
package org.spectralmargins.learn;
