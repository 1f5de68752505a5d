package org.spectralmargins.network.engine;

import java.io.IOException;
import org.spectralmargins.network.Request;

/** A network that gives probabilities. */
interface RunningNetwork extends AutoCloseable {
  /** Ordered by patch, by cell if it is dense, and by class. */
  float[] predict(Request.Tensor patches);

  /** The answer to {@link Request.Describe}. */
  float[] describe(Request.Tensor patches) throws IOException;

  @Override
  void close();
}
