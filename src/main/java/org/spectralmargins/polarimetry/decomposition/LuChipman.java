package org.spectralmargins.polarimetry.decomposition;

import java.util.Arrays;
import java.util.List;
import org.spectralmargins.image.PixelOperator;
import org.spectralmargins.polarimetry.Matrix4;

/**
 * The polar decomposition into a depolarizer, a retarder and a diattenuator.
 *
 * <p>Once the diattenuator is divided out, a 3 x 3 block is left. Its rotation follows in closed
 * form from the block, its cofactors and the sum of its singular values. No singular vector is
 * needed, so the result stays accurate where singular values coincide.
 */
final class LuChipman implements PixelOperator.Kernel {
  static final List<String> MAPS =
      List.of(
          "diattenuation",
          "polarizance",
          "depolarization",
          "retardance_deg",
          "linear_retardance_deg",
          "optical_rotation_deg",
          "azimuth_deg");

  /** A few roundings of a float. Whatever they could account for counts as zero. */
  static final double ROUNDING = 2e-7;

  /**
   * To flip the smallest singular value, it must differ from the next by this share of the first.
   */
  private static final double LEAST_GAP = 2e-4;

  private final boolean flipAll;
  private final boolean reverse;
  private final double[][] scalars = PixelOperator.doubles(5);
  private final double[] inverseM00 = scalars[0];
  private final double[] squaredD = scalars[1];
  private final double[] inverseQ = scalars[2];
  private final double[] lean = scalars[3];
  private final double[] squaredP = scalars[4];

  /** Of each pixel of the last run, row by row, without the diattenuator and divided by m00. */
  final double[] blocks = new double[9 * inverseM00.length];

  private final float[][] cosines = PixelOperator.floats(5);
  private final float[][] elements = new float[16][];

  /** The singular values of those blocks. */
  final Roots roots = new Roots();

  /** In {@code reverse} order light meets the depolarizer first and the diattenuator last. */
  LuChipman(NegativeDeterminant rule, boolean reverse) {
    this.flipAll = rule == NegativeDeterminant.FLIP_ALL;
    this.reverse = reverse;
  }

  @Override
  public void apply(float[][] in, float[][] out, int count) {
    // The reverse order is the forward order of the transposed matrix.
    Arrays.setAll(elements, k -> in[reverse ? Matrix4.transposed(k) : k]);
    measureBorder(elements, out[reverse ? 1 : 0], out[reverse ? 0 : 1], count);
    invertDiattenuator(squaredD, inverseQ, lean, count);
    removeDiattenuator(elements, count);
    roots.solve(count);
    findRotation(out[2], out[3], out[4], out[5], out[6], count);
    for (int squared : new int[] {0, 1, 3, 4}) {
      squareRoot(out[squared], count);
    }
    Angles.atan2(out[3], cosines[0], 1, cosines[4], count);
    Angles.atan2(out[4], cosines[1], 1, cosines[4], count);
    Angles.atan2(out[5], cosines[2], 0.5f, cosines[4], count);
    Angles.azimuth(out[6], cosines[3], cosines[4], count);
  }

  /** The squared lengths of the first row and the first column. */
  private void measureBorder(float[][] m, float[] row, float[] column, int count) {
    for (int i = 0; i < count; i++) {
      double scale = inverseIntensity(m[0][i]);
      double d = squares(m[1][i], m[2][i], m[3][i]) * scale * scale;
      double p = squares(m[4][i], m[8][i], m[12][i]) * scale * scale;
      inverseM00[i] = scale;
      // Behind a perfect polariser the other factors could be anything.
      squaredD[i] = d < 1 - 5 * ROUNDING ? d : Double.NaN;
      squaredP[i] = p;
      row[i] = (float) d;
      column[i] = (float) p;
    }
  }

  /** With q = sqrt(1 - D D), gives 1 / q and 1 / (1 + q). */
  private static void invertDiattenuator(
      double[] squared, double[] inverse, double[] lean, int count) {
    for (int i = 0; i < count; i++) {
      double q = Math.sqrt(1 - squared[i]);
      inverse[i] = 1 / q;
      lean[i] = 1 / (1 + q);
    }
  }

  /**
   * Stores the block, with the rows a, b and c, and the invariants that fix its singular values.
   */
  private void removeDiattenuator(float[][] m, int count) {
    for (int i = 0; i < count; i++) {
      double scale = inverseM00[i] * inverseQ[i];
      double x = m[1][i], y = m[2][i], z = m[3][i];
      double tilt = inverseM00[i] * lean[i];
      double a1 = m[5][i], a2 = m[6][i], a3 = m[7][i];
      double along = ((a1 * x + a2 * y + a3 * z) * tilt - m[4][i]) * scale;
      blocks[9 * i] = a1 = (a1 + along * x) * scale;
      blocks[9 * i + 1] = a2 = (a2 + along * y) * scale;
      blocks[9 * i + 2] = a3 = (a3 + along * z) * scale;
      double b1 = m[9][i], b2 = m[10][i], b3 = m[11][i];
      along = ((b1 * x + b2 * y + b3 * z) * tilt - m[8][i]) * scale;
      blocks[9 * i + 3] = b1 = (b1 + along * x) * scale;
      blocks[9 * i + 4] = b2 = (b2 + along * y) * scale;
      blocks[9 * i + 5] = b3 = (b3 + along * z) * scale;
      double c1 = m[13][i], c2 = m[14][i], c3 = m[15][i];
      along = ((c1 * x + c2 * y + c3 * z) * tilt - m[12][i]) * scale;
      blocks[9 * i + 6] = c1 = (c1 + along * x) * scale;
      blocks[9 * i + 7] = c2 = (c2 + along * y) * scale;
      blocks[9 * i + 8] = c3 = (c3 + along * z) * scale;

      double k1 = b2 * c3 - b3 * c2, k2 = b3 * c1 - b1 * c3, k3 = b1 * c2 - b2 * c1;
      roots.squares[i] = squares(a1, a2, a3) + squares(b1, b2, b3) + squares(c1, c2, c3);
      roots.product[i] = a1 * k1 + a2 * k2 + a3 * k3;
      roots.pairSquares[i] =
          squares(k1, k2, k3)
              + squares(c2 * a3 - c3 * a2, c3 * a1 - c1 * a3, c1 * a2 - c2 * a1)
              + squares(a2 * b3 - a3 * b2, a3 * b1 - a1 * b3, a1 * b2 - a2 * b1);
    }
  }

  /**
   * Leaves a sine of each angle in its map (squared, for the two retardances) and the cosine in
   * {@link #cosines}. With t the sum of the signed singular values of the block m, and F the sum of
   * their squares, the rotation is a positive multiple of ((t t + F) / 2 - m m') m + t
   * cofactors(m).
   */
  private void findRotation(
      float[] depolarization,
      float[] total,
      float[] linear,
      float[] rotation,
      float[] azimuth,
      int count) {
    for (int i = 0; i < count; i++) {
      double s1 = roots.largest[i];
      double sum = roots.sum[i];
      double difference = roots.difference[i];
      double determinant = roots.product[i];
      double noise = ROUNDING * (s1 + squaredD[i] + squaredP[i]) * inverseQ[i] * inverseQ[i];
      depolarization[i] = (float) (1 - (s1 + (determinant < 0 ? difference : sum)) * (1.0 / 3));

      boolean negate = flipAll && determinant < 0;
      double pair = negate ? difference : sum;
      boolean defined =
          Math.abs(sum - difference) > 2 * noise
              && (pair >= difference || pair > noise + LEAST_GAP * s1);
      double t = s1 + pair;
      double shift = (t * t + roots.squares[i]) * 0.5;
      // Negating the block negates every term but the cofactors.
      double weight = negate ? -t : t;
      double unit = defined ? 1 / ((shift - roots.squares[i]) * weight - determinant) : Double.NaN;

      double a1 = blocks[9 * i], a2 = blocks[9 * i + 1], a3 = blocks[9 * i + 2];
      double b1 = blocks[9 * i + 3], b2 = blocks[9 * i + 4], b3 = blocks[9 * i + 5];
      double c1 = blocks[9 * i + 6], c2 = blocks[9 * i + 7], c3 = blocks[9 * i + 8];
      double aa = shift - squares(a1, a2, a3), ab = a1 * b1 + a2 * b2 + a3 * b3;
      double bb = shift - squares(b1, b2, b3), ac = a1 * c1 + a2 * c2 + a3 * c3;
      double bc = b1 * c1 + b2 * c2 + b3 * c3;
      double r11 = (aa * a1 - ab * b1 - ac * c1 + weight * (b2 * c3 - b3 * c2)) * unit;
      double r12 = (aa * a2 - ab * b2 - ac * c2 + weight * (b3 * c1 - b1 * c3)) * unit;
      double r13 = (aa * a3 - ab * b3 - ac * c3 + weight * (b1 * c2 - b2 * c1)) * unit;
      double r21 = (bb * b1 - ab * a1 - bc * c1 + weight * (c2 * a3 - c3 * a2)) * unit;
      double r22 = (bb * b2 - ab * a2 - bc * c2 + weight * (c3 * a1 - c1 * a3)) * unit;
      double r23 = (bb * b3 - ab * a3 - bc * c3 + weight * (c1 * a2 - c2 * a1)) * unit;
      double r31 = r12 * r23 - r13 * r22;
      double r32 = r13 * r21 - r11 * r23;
      double r33 = r11 * r22 - r12 * r21;

      double tilt = r13 * r13 + r23 * r23;
      boolean hasAxis = tilt * pair * pair > noise * noise;
      total[i] = (float) squares(r23 - r32, r31 - r13, r12 - r21);
      cosines[0][i] = (float) (r11 + r22 + r33 - 1);
      linear[i] = (float) tilt;
      cosines[1][i] = (float) r33;
      rotation[i] = hasAxis || r33 > 0 ? (float) (reverse ? r12 - r21 : r21 - r12) : Float.NaN;
      cosines[2][i] = (float) (r11 + r22);
      azimuth[i] = hasAxis ? (float) -(reverse ? r31 : r13) : Float.NaN;
      cosines[3][i] = (float) -(reverse ? r32 : r23);
    }
  }

  static void squareRoot(float[] values, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = (float) Math.sqrt(values[i]);
    }
  }

  /** 1 / m00, or NaN where there is no light. */
  static double inverseIntensity(float m00) {
    return m00 > 0 && m00 <= Float.MAX_VALUE ? 1.0 / m00 : Double.NaN;
  }

  static double squares(double x, double y, double z) {
    return x * x + y * y + z * z;
  }
}
