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
    /**
     * Momentum whose singular values are all made about equal, which learns in far fewer steps. The
     * network that predicts and is saved has the running mean of the weights.
     */
    MUON,
    /** Stochastic gradient descent with a Nesterov momentum of 0.9. */
    NESTEROV
  }

  /** Muon, from random weights. */
  public static Recipe muon(long seed) {
    return new Recipe(Optimizer.MUON, seed, Map.of(), false, Integer.MAX_VALUE, Precision.FP32);
  }
}
