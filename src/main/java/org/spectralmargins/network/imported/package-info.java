/** Wraps classifiers that were trained elsewhere as model files. */
package org.spectralmargins.network.imported;
