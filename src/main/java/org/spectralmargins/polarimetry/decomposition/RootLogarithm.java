package org.spectralmargins.polarimetry.decomposition;

import java.util.Arrays;
import org.spectralmargins.polarimetry.Matrix4;

/** The logarithm of any matrix that has a real principal one, by repeated square roots. */
final class RootLogarithm {
  private static final int MAX_ROOTS = 12;
  private static final int MAX_ITERATIONS = 24;
  private static final int SERIES_TERMS = 12;

  private final double[] matrix = new double[16];

  private final double[] ratio = new double[16];
  private final double[] work = new double[16];
  private final double[] inverse = new double[16];

  /** Sets {@code log} to that of a matrix with m00 = 1, or to NaN. */
  void take(double[] m, double[] log) {
    System.arraycopy(m, 0, matrix, 0, 16);
    if (!takeLogarithm(log)) {
      Arrays.fill(log, Double.NaN);
    }
  }

  /**
   * Takes square roots until Z = (M - I) / (M + I) is small, then sums log M = 2 artanh Z. The
   * result is right up to a multiple of the identity, which no map depends on.
   */
  private boolean takeLogarithm(double[] log) {
    double determinant = Matrix4.invert(matrix, inverse);
    double condition = Math.sqrt(Matrix4.sumOfSquares(matrix) * Matrix4.sumOfSquares(inverse));
    if (!(determinant > 1e-15 && condition < 1 / LuChipman.ROUNDING)) {
      return false;
    }
    Matrix4.scale(matrix, 1 / Math.sqrt(Math.sqrt(determinant)));
    for (int roots = 0; roots < MAX_ROOTS; roots++) {
      Matrix4.invert(shift(matrix, 1, work), inverse);
      Matrix4.multiply(shift(matrix, -1, ratio), inverse, ratio);
      Matrix4.multiply(ratio, ratio, work);
      if (Matrix4.sumOfSquares(work) < 0.08) {
        Arrays.fill(log, 0);
        for (int term = SERIES_TERMS; term >= 0; term--) {
          Matrix4.multiply(log, work, log);
          shift(log, 1.0 / (2 * term + 1), log);
        }
        Matrix4.multiply(log, ratio, log);
        Matrix4.scale(log, 2 << roots);
        return true;
      }
      if (!takeSquareRoot()) {
        return false;
      }
    }
    return false;
  }

  /** Denman and Beavers' iteration, which does not settle if an eigenvalue is real and negative. */
  private boolean takeSquareRoot() {
    double[] inverseRoot = ratio;
    Arrays.fill(inverseRoot, 0);
    shift(inverseRoot, 1, inverseRoot);
    for (int step = 0; step < MAX_ITERATIONS; step++) {
      Matrix4.invert(inverseRoot, work);
      Matrix4.invert(matrix, inverse);
      double change = 0;
      for (int k = 0; k < 16; k++) {
        change += Math.abs(work[k] - matrix[k]);
        matrix[k] = (matrix[k] + work[k]) / 2;
        inverseRoot[k] = (inverseRoot[k] + inverse[k]) / 2;
      }
      if (change < 1e-5) {
        return true;
      }
    }
    return false;
  }

  /** Sets {@code out} to m plus a multiple of the identity. */
  private static double[] shift(double[] m, double amount, double[] out) {
    System.arraycopy(m, 0, out, 0, 16);
    for (int k = 0; k < 16; k += 5) {
      out[k] += amount;
    }
    return out;
  }
}
