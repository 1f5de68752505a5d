package org.spectralmargins.network.engine;

import org.spectralmargins.network.Request;

/** A network that gives probabilities. */
@FunctionalInterface
interface Predictor {
  /** Ordered by patch and then class. */
  float[] predict(Request.Tensor patches);
}
