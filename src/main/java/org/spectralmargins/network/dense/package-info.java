/** The default model: a fully convolutional network that classifies every cell of a map at once. */
package org.spectralmargins.network.dense;
