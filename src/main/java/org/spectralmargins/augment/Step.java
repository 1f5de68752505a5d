package org.spectralmargins.augment;

/** Changes one band in place, and leaves it between 0 and 1. It looks at most one pixel aside. */
@FunctionalInterface
interface Step {
  void apply(int band, float[] plane, int width, int height);
}
