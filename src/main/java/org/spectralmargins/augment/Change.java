package org.spectralmargins.augment;

import java.util.SplittableRandom;

/**
 * One operation at one amount.
 *
 * @param seed decides what the amount leaves open: the axis, the bands, the offsets or the gammas
 */
public record Change(Operation operation, double amount, long seed) {
  SplittableRandom random() {
    return new SplittableRandom(seed);
  }
}
