package org.spectralmargins.network;

import java.io.Serializable;
import java.util.Map;

/**
 * How the engine starts and trains a network.
 *
 * @param pretrained first values by name, or none for random ones. The head may be left out.
 * @param frozen whether only the head is trained
 * @param partSize the most patches to run at once. A larger batch adds up its parts' gradients.
 */
public record Recipe(
    Optimizer optimizer,
    long seed,
    Map<String, StoredWeight> pretrained,
    boolean frozen,
    int partSize,
    Precision precision)
    implements Serializable {
  /** The rule that turns gradients into changes. */
  public enum Optimizer {
    /** With labels smoothed by a tenth, since they are drawn roughly. */
    ADAM,
    /** Stochastic gradient descent with a Nesterov momentum of 0.9. */
    NESTEROV
  }

  /** Adam, from random weights. */
  public static Recipe adam(long seed) {
    return new Recipe(Optimizer.ADAM, seed, Map.of(), false, Integer.MAX_VALUE, Precision.FP32);
  }
}
