package org.spectralmargins.polarimetry.decomposition;

import java.util.List;
import java.util.stream.Stream;
import org.spectralmargins.image.PixelOperator;
import org.spectralmargins.polarimetry.Matrix4;
import org.spectralmargins.polarimetry.MatrixShape;
import org.spectralmargins.polarimetry.Optics;

/**
 * The polar decomposition of a matrix that lacks its last row, its last column or both.
 *
 * <p>The depolarizer is taken not to mix linear with circular light. Two rows of the retarder then
 * follow from the two that were measured, and fix it. A 3 x 3 matrix needs more (Swami and others,
 * 2006): no circular diattenuation, and the same depolarization of all linear light. Even so it
 * cannot tell the fast axis from the slow one.
 */
final class Partial implements PixelOperator.Kernel {
  /** Of the linear block's singular values, whose difference grows with the retardance squared. */
  private static final double LEAST_GAP = 5 * LuChipman.ROUNDING;

  private final boolean isSquare;
  private final boolean reverse;
  private final double[] m = new double[16];
  private final double[] work = new double[16];

  /** Without the last column, the transposed matrix is decomposed: the reverse order of factors. */
  Partial(MatrixShape shape) {
    isSquare = shape.rows() == shape.columns();
    reverse = shape.rows() > shape.columns();
  }

  static List<String> maps(MatrixShape shape) {
    Stream<String> always =
        Stream.of(
            shape.columns() == 4 ? "diattenuation" : "linear_diattenuation",
            shape.rows() == 4 ? "polarizance" : "linear_polarizance",
            "linear_depolarization",
            "retardance_deg",
            "linear_retardance_deg",
            "optical_rotation_deg");
    return Stream.concat(always, Stream.of(shape.size() == 9 ? "axis_deg" : "azimuth_deg"))
        .toList();
  }

  /** Takes 16 planes, with zeros for what was not measured. */
  @Override
  public void apply(float[][] in, float[][] out, int count) {
    for (int i = 0; i < count; i++) {
      Matrix4.gatherNormalized(in, i, work);
      out[0][i] = (float) Math.sqrt(LuChipman.squares(work[1], work[2], work[3]));
      out[1][i] = (float) Math.sqrt(LuChipman.squares(work[4], work[8], work[12]));
      for (int k = 0; k < 16; k++) {
        m[k] = work[reverse ? Matrix4.transposed(k) : k];
      }
      double rest = 1 - LuChipman.squares(m[1], m[2], m[3]);
      Optics.diattenuator(-m[1], -m[2], -m[3], work);
      Matrix4.multiply(m, work, m);
      Matrix4.scale(m, rest > 5 * LuChipman.ROUNDING ? 1 / rest : Double.NaN);
      if (isSquare) {
        completeColumn();
      }
      splitRows(out, i);
    }
  }

  /** The third column that makes the two rows orthogonal and equally long. Its sign is unknown. */
  private void completeColumn() {
    double half = (m[5] * m[5] + m[6] * m[6] - m[9] * m[9] - m[10] * m[10]) / 2;
    double across = m[5] * m[9] + m[6] * m[10];
    double radius = Math.hypot(half, across);
    boolean tilts = radius > LEAST_GAP * Math.abs(m[5] * m[10] - m[6] * m[9]);
    m[7] = tilts ? Math.sqrt(radius - half) : 0;
    m[11] = tilts ? -Math.copySign(Math.sqrt(radius + half), across) : 0;
  }

  private void splitRows(float[][] out, int pixel) {
    double aa = LuChipman.squares(m[5], m[6], m[7]);
    double bb = LuChipman.squares(m[9], m[10], m[11]);
    double ab = m[5] * m[9] + m[6] * m[10] + m[7] * m[11];
    double product = Math.sqrt(Math.abs(aa * bb - ab * ab));
    double sum = Math.sqrt(aa + bb + 2 * product);
    out[2][pixel] = (float) (1 - sum / 2);
    // The inverse root of the rows' Gram matrix makes them orthonormal.
    double unit = product > LEAST_GAP * sum ? 1 / (product * sum) : Double.NaN;
    double first = (bb + product) * unit, second = (aa + product) * unit, mixed = -ab * unit;
    double r11 = first * m[5] + mixed * m[9], r21 = mixed * m[5] + second * m[9];
    double r12 = first * m[6] + mixed * m[10], r22 = mixed * m[6] + second * m[10];
    double r13 = first * m[7] + mixed * m[11], r23 = mixed * m[7] + second * m[11];
    double r31 = r12 * r23 - r13 * r22, r32 = r13 * r21 - r11 * r23, r33 = r11 * r22 - r12 * r21;
    double tilt = Math.hypot(r13, r23);
    boolean hasAxis = tilt * sum > LEAST_GAP;
    double sine = Math.sqrt(LuChipman.squares(r23 - r32, r31 - r13, r12 - r21));
    double rotation = degrees(reverse ? r12 - r21 : r21 - r12, r11 + r22) / 2;
    double azimuth = (reverse ? degrees(-r31, r32) : degrees(-r13, r23)) / 2 + 180;
    out[3][pixel] = (float) degrees(sine, r11 + r22 + r33 - 1);
    out[4][pixel] = (float) degrees(tilt, r33);
    out[5][pixel] = hasAxis || r33 > 0 ? (float) rotation : Float.NaN;
    out[6][pixel] = hasAxis ? (float) azimuth % (isSquare ? 90 : 180) : Float.NaN;
  }

  private static double degrees(double sine, double cosine) {
    return Math.toDegrees(Math.atan2(sine, cosine));
  }
}
