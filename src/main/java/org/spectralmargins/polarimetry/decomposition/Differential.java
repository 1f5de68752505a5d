package org.spectralmargins.polarimetry.decomposition;

import java.util.Arrays;
import java.util.List;
import org.spectralmargins.image.PixelOperator;
import org.spectralmargins.polarimetry.Matrix4;

/**
 * The logarithmic decomposition, for a medium whose properties act together all along the path. The
 * part of log M that is antisymmetric under the Minkowski metric holds their means, and the
 * diagonal of the rest holds the depolarization. Without a real logarithm all maps are NaN.
 */
final class Differential implements PixelOperator.Kernel {
  static final List<String> MAPS =
      List.of(
          "linear_dichroism",
          "circular_dichroism",
          "retardance_deg",
          "linear_retardance_deg",
          "optical_rotation_deg",
          "azimuth_deg",
          "log_depolarization_q",
          "log_depolarization_u",
          "log_depolarization_v");

  private static final int MAX_ROOTS = 12;
  private static final int MAX_ITERATIONS = 24;
  private static final int SERIES_TERMS = 12;

  private final double[] matrix = new double[16];
  private final double[] log = new double[16];
  private final double[] ratio = new double[16];
  private final double[] work = new double[16];
  private final double[] inverse = new double[16];

  @Override
  public void apply(float[][] in, float[][] out, int count) {
    for (int i = 0; i < count; i++) {
      Matrix4.gatherNormalized(in, i, matrix);
      if (!takeLogarithm()) {
        Arrays.fill(log, Double.NaN);
      }
      double q = (log[1] + log[4]) / 2, u = (log[2] + log[8]) / 2;
      double level = (log[11] - log[14]) / 2, oblique = (log[13] - log[7]) / 2;
      double circular = (log[9] - log[6]) / 2;
      double linear = Math.sqrt(level * level + oblique * oblique);
      float azimuth = (float) (Math.toDegrees(Math.atan2(oblique, level)) / 2 + 180) % 180;
      out[0][i] = (float) Math.sqrt(q * q + u * u);
      out[1][i] = (float) (log[3] + log[12]) / 2;
      out[2][i] = (float) Math.toDegrees(Math.sqrt(linear * linear + circular * circular));
      out[3][i] = (float) Math.toDegrees(linear);
      out[4][i] = (float) Math.toDegrees(circular) / 2;
      out[5][i] = linear > 5 * LuChipman.ROUNDING ? azimuth : Float.NaN;
      for (int axis = 1; axis < 4; axis++) {
        out[5 + axis][i] = (float) (log[0] - log[5 * axis]);
      }
    }
  }

  /**
   * Takes square roots until Z = (M - I) / (M + I) is small, then sums log M = 2 artanh Z. The
   * result is right up to a multiple of the identity, which no map depends on.
   */
  private boolean takeLogarithm() {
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
