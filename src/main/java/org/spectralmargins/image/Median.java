package org.spectralmargins.image;

import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

/** The middle value of a sample. */
public final class Median {
  private Median() {}

  /** Of an even number of values, the upper of the middle two. Empty if there are none. */
  public static OptionalDouble of(DoubleStream values) {
    double[] sorted = values.sorted().toArray();
    return sorted.length == 0
        ? OptionalDouble.empty()
        : OptionalDouble.of(sorted[sorted.length / 2]);
  }
}
