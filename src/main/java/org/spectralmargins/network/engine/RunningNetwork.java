package org.spectralmargins.network.engine;

import org.spectralmargins.network.Request;

/** A network that gives probabilities. */
interface RunningNetwork extends AutoCloseable {
  /** Ordered by patch, by cell if it is dense, and by class. */
  float[] predict(Request.Tensor patches);

  @Override
  void close();
}
