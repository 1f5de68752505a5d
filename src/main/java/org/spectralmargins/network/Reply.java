package org.spectralmargins.network;

import java.io.Serializable;

/** The engine's answer to a {@link Request}. */
public sealed interface Reply extends Serializable {
  record Values(float[] values) implements Reply {}

  /** TensorFlow refused the request, and is still running. */
  record Refusal(String reason) implements Reply {}
}
