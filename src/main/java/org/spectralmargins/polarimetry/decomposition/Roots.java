package org.spectralmargins.polarimetry.decomposition;

import org.spectralmargins.image.PixelOperator;

/**
 * Finds s1 &ge; s2 &ge; |s3| from the sum of their squares, the sum of the squares of their
 * pairwise products, and their product. They are the singular values of a 3 x 3 matrix, and they
 * also give the four eigenvalues of a coherency matrix.
 *
 * <p>Where two of them meet, each has half the digits of a double, and a third where all three do.
 * The sum of the three keeps every digit, because their errors cancel in it.
 */
final class Roots {
  private static final double TINY = 1e-100;

  private final double[][] arrays = PixelOperator.doubles(9);

  final double[] squares = arrays[0];
  final double[] pairSquares = arrays[1];
  final double[] product = arrays[2];

  /** s1. */
  final double[] largest = arrays[3];

  /** s2 + s3, where s3 has the sign of the product. */
  final double[] sum = arrays[4];

  /** s2 - s3. */
  final double[] difference = arrays[5];

  /** How far apart the three squares lie. */
  final double[] spread = arrays[6];

  private final double[] k = arrays[7];
  private final double[] y = arrays[8];

  /**
   * The largest square is (squares + spread (1 + y)) / 3, where y sqrt(3 + y) = k. Unlike the cubic
   * itself, that equation has a simple root for every k, so two Newton steps finish it.
   */
  void solve(int count) {
    measureSpread(squares, pairSquares, spread, count);
    measureSkew(squares, pairSquares, product, k, count);
    normalizeSkew(spread, k, count);
    start(k, y, count);
    newtonStep(k, y, count);
    newtonStep(k, y, count);
    takeLargest(squares, spread, y, largest, count);
    deflate(pairSquares, product, largest, k, y, count);
    splitPair(y, k, sum, difference, count);
  }

  private static void measureSpread(double[] f, double[] c, double[] spread, int count) {
    for (int i = 0; i < count; i++) {
      spread[i] = Math.sqrt(Math.abs(f[i] * f[i] - 3 * c[i]) + TINY);
    }
  }

  private static void measureSkew(double[] f, double[] c, double[] d, double[] skew, int count) {
    for (int i = 0; i < count; i++) {
      skew[i] = f[i] * (2 * f[i] * f[i] - 9 * c[i]) + 27 * d[i] * d[i];
    }
  }

  private static void normalizeSkew(double[] spread, double[] k, int count) {
    for (int i = 0; i < count; i++) {
      k[i] = Math.sqrt(Math.abs(2 + k[i] / (spread[i] * spread[i] * spread[i])));
    }
  }

  /**
   * A fit that is within 1e-3 of y. Only rounding lifts k over 2, and then the spread is next to
   * nothing.
   */
  private static void start(double[] k, double[] y, int count) {
    for (int i = 0; i < count; i++) {
      double bounded = Math.min(k[i], 2);
      k[i] = bounded;
      y[i] = bounded * (0.5773 - bounded * (0.0515 - 0.0064 * bounded));
    }
  }

  private static void newtonStep(double[] k, double[] y, int count) {
    for (int i = 0; i < count; i++) {
      y[i] = (y[i] * y[i] + 2 * k[i] * Math.sqrt(3 + y[i])) / (6 + 3 * y[i]);
    }
  }

  private static void takeLargest(double[] f, double[] spread, double[] y, double[] s1, int count) {
    for (int i = 0; i < count; i++) {
      s1[i] = Math.sqrt((f[i] + spread[i] * (1 + y[i])) * (1.0 / 3));
    }
  }

  /** Gives s2 s3 and the sum of the squares of s2 and s3. */
  private static void deflate(
      double[] c, double[] d, double[] s1, double[] product, double[] squares, int count) {
    for (int i = 0; i < count; i++) {
      double inverse = 1 / s1[i];
      double pair = d[i] * inverse;
      product[i] = pair;
      squares[i] = (c[i] - pair * pair) * inverse * inverse;
    }
  }

  private static void splitPair(
      double[] squares, double[] product, double[] sum, double[] difference, int count) {
    for (int i = 0; i < count; i++) {
      double twice = product[i] + product[i];
      double both = squares[i];
      sum[i] = Math.sqrt(Math.abs(both + twice));
      difference[i] = Math.sqrt(Math.abs(both - twice));
    }
  }
}
