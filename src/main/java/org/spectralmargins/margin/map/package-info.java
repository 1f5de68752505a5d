/** From an image and a model to a map of probabilities. */
package org.spectralmargins.margin.map;
