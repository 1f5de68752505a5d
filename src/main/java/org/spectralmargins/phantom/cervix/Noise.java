package org.spectralmargins.phantom.cervix;

/** Random numbers that depend on a seed and a place alone, so that blocks agree in any order. */
record Noise(long seed) {
  /** An independent source. */
  Noise fork(long key) {
    return new Noise(mix(mix(seed) + key));
  }

  /** Uniform from -1 to 1. */
  double uniform(long x, long y) {
    return (bits(x, y) >> 11) * 0x1p-52;
  }

  /** Near enough to a standard normal number: the sum of four uniform ones. */
  double normal(long x, long y) {
    long bits = bits(x, y);
    int sum = (short) bits + (short) (bits >> 16) + (short) (bits >> 32) + (short) (bits >> 48);
    return (sum + 2) * (Math.sqrt(3) / 65536);
  }

  /** A smooth field from -1 to 1, with features about one unit wide. */
  double smooth(double x, double y) {
    long left = (long) Math.floor(x);
    long top = (long) Math.floor(y);
    double upper = blend(uniform(left, top), uniform(left + 1, top), x - left);
    double lower = blend(uniform(left, top + 1), uniform(left + 1, top + 1), x - left);
    return blend(upper, lower, y - top);
  }

  /** Goes smoothly from one value to the other as {@code t} goes from 0 to 1. */
  static double blend(double from, double to, double t) {
    double clamped = Math.max(0, Math.min(1, t));
    return from + (to - from) * clamped * clamped * (3 - 2 * clamped);
  }

  private long bits(long x, long y) {
    return mix(seed + (y << 32) + x);
  }

  /** The finaliser of SplitMix64. */
  private static long mix(long value) {
    long z = (value + 1) * 0x9E3779B97F4A7C15L;
    z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
    z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
    return z ^ (z >>> 31);
  }
}
