package org.spectralmargins.phantom.slide;

/** Random numbers that depend only on a seed and a place, so that any order gives the same. */
record Dice(long seed) {
  /** Independent dice for one purpose or one index. */
  Dice at(long index) {
    long bits = seed * 0xD1342543DE82EF95L + (index + 1) * 0x9E3779B97F4A7C15L;
    bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
    return new Dice(bits ^ (bits >>> 31));
  }

  Dice at(long column, long row) {
    return at((row << 32) + column);
  }

  Dice of(String purpose) {
    return at(purpose.hashCode());
  }

  double between(double low, double high) {
    return low + (high - low) * ((seed >>> 11) * 0x1p-53);
  }

  boolean chance(double probability) {
    return between(0, 1) < probability;
  }

  /** Nearly normal, with mean 0 and deviation 1: a sum of four uniform numbers. */
  float normal() {
    long pairs = (seed & 0xFFFF0000FFFFL) + ((seed >>> 16) & 0xFFFF0000FFFFL);
    return ((int) pairs + (int) (pairs >>> 32) - 2 * 0xFFFF) * (1.7320508f / 0x10000);
  }

  /** A smooth field from -1 to 1 whose features are {@code size} wide. */
  double smooth(double x, double y, double size) {
    // The lattice is turned so that it does not show along rows and columns.
    double u = (0.8 * x + 0.6 * y) / size;
    double v = (0.8 * y - 0.6 * x) / size;
    long column = (long) Math.floor(u);
    long row = (long) Math.floor(v);
    double across = ease(u - column);
    double down = ease(v - row);
    return (1 - down) * along(column, row, across) + down * along(column, row + 1, across);
  }

  private double along(long column, long row, double share) {
    return (1 - share) * at(column, row).between(-1, 1)
        + share * at(column + 1, row).between(-1, 1);
  }

  private static double ease(double share) {
    return share * share * (3 - 2 * share);
  }
}
