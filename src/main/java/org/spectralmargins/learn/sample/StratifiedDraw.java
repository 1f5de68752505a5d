package org.spectralmargins.learn.sample;

import java.util.Arrays;
import java.util.Random;
import java.util.function.LongUnaryOperator;

/**
 * Draws an exact number of each class from samples that come by one at a time, all equally likely.
 */
public final class StratifiedDraw {
  private final long[] left;
  private final long[] wanted;
  private final Random random;

  /** {@code quota} says how many to draw from a class, given its count. */
  public StratifiedDraw(long[] counts, LongUnaryOperator quota, Random random) {
    this.left = counts.clone();
    this.wanted =
        Arrays.stream(counts).map(count -> Math.min(count, quota.applyAsLong(count))).toArray();
    this.random = random;
  }

  /** How many are still to be drawn. */
  public int remaining() {
    return Math.toIntExact(Arrays.stream(wanted).sum());
  }

  /** Whether the next sample, which is of this class, is drawn. */
  public boolean draws(int label) {
    boolean drawn = random.nextLong(left[label]--) < wanted[label];
    wanted[label] -= drawn ? 1 : 0;
    return drawn;
  }
}
