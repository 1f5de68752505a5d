package org.spectralmargins.polarimetry.decomposition;

import java.util.List;
import java.util.stream.Stream;
import org.spectralmargins.image.PixelOperator;

/**
 * Ossikovski's symmetric decomposition: exit diattenuator x exit retarder x diagonal depolarizer x
 * entrance retarder x entrance diattenuator.
 *
 * <p>The depolarizer's axes can be renamed in 24 ways. The one with the least entrance retardance
 * is taken. The product of the two retarders is the same for all of them.
 */
final class Symmetric implements PixelOperator.Kernel {
  static final List<String> MAPS =
      Stream.of(
              List.of("entrance_diattenuation", "exit_diattenuation"),
              LuChipman.MAPS.subList(2, 7),
              List.of("depolarizer_q", "depolarizer_u", "depolarizer_v"),
              List.of("entrance_retardance_deg", "exit_retardance_deg"))
          .flatMap(List::stream)
          .toList();

  static final double LEAST_GAP = 1e-4;

  /** For each naming, the singular vector of Q, of U and of V. */
  private static final int[] ORDERS = {0, 1, 2, 1, 2, 0, 2, 0, 1, 1, 0, 2, 0, 2, 1, 2, 1, 0};

  private final Diattenuators diattenuators = new Diattenuators();
  private final LuChipman polar = new LuChipman(NegativeDeterminant.FLIP_SMALLEST, false);
  private final float[][] cores = PixelOperator.floats(16);
  private final float[][] polarMaps = PixelOperator.floats(LuChipman.MAPS.size());
  private final float[][] cosines = PixelOperator.floats(3);
  private final HermitianEigen eigen = new HermitianEigen();

  /** For each pixel, three singular values; the smallest has the sign of the determinant. */
  private final double[] values = new double[3 * PixelOperator.RUN];

  /** For each pixel, the right singular vectors, one after another. */
  private final double[] axes = new double[9 * PixelOperator.RUN];

  private final boolean[] distinct = new boolean[PixelOperator.RUN];

  @Override
  public void apply(float[][] in, float[][] out, int count) {
    diattenuators.remove(in, cores, out[0], out[1], count);
    System.arraycopy(out, 2, polarMaps, 2, polarMaps.length - 2);
    polar.apply(cores, polarMaps, count);
    for (int i = 0; i < count; i++) {
      split(i);
    }
    for (int i = 0; i < count; i++) {
      name(out, i);
    }
    for (int side = 0; side < 2; side++) {
      LuChipman.squareRoot(out[10 + side], count);
      LuChipman.squareRoot(cosines[side], count);
      Angles.atan2(out[10 + side], cosines[side], 2, cosines[2], count);
    }
  }

  /** The singular value decomposition of a core's block, whose values the polar one has found. */
  private void split(int pixel) {
    Roots roots = polar.roots;
    double s1 = roots.largest[pixel];
    double s2 = (roots.sum[pixel] + roots.difference[pixel]) * 0.5;
    double s3 = (roots.sum[pixel] - roots.difference[pixel]) * 0.5;
    double least = Math.abs(s3);
    distinct[pixel] = s1 - s2 > LEAST_GAP && s2 - least > LEAST_GAP && least > LEAST_GAP;
    if (!distinct[pixel]) {
      diagonalize(pixel, s3 < 0);
      return;
    }
    values[3 * pixel] = s1;
    values[3 * pixel + 1] = s2;
    values[3 * pixel + 2] = s3;
    int at = 9 * pixel;
    double xx = gram(at, 0, 0), yy = gram(at, 1, 1), zz = gram(at, 2, 2);
    double xy = gram(at, 0, 1), xz = gram(at, 0, 2), yz = gram(at, 1, 2);
    nullVector(xx - s1 * s1, yy - s1 * s1, zz - s1 * s1, xy, xz, yz, at);
    nullVector(xx - s3 * s3, yy - s3 * s3, zz - s3 * s3, xy, xz, yz, at + 6);
    axes[at + 3] = axes[at + 7] * axes[at + 2] - axes[at + 8] * axes[at + 1];
    axes[at + 4] = axes[at + 8] * axes[at] - axes[at + 6] * axes[at + 2];
    axes[at + 5] = axes[at + 6] * axes[at + 1] - axes[at + 7] * axes[at];
  }

  private void name(float[][] out, int pixel) {
    int order = nearestOrder(9 * pixel);
    double entrance = 0;
    double exit = 0;
    for (int axis = 0; axis < 3; axis++) {
      int n = ORDERS[order + axis];
      int vector = 9 * pixel + 3 * n;
      int row = 9 * pixel + 3 * axis;
      double value = values[3 * pixel + n];
      double cosine = axes[vector + axis];
      double image =
          polar.blocks[row] * axes[vector]
              + polar.blocks[row + 1] * axes[vector + 1]
              + polar.blocks[row + 2] * axes[vector + 2];
      out[7 + axis][pixel] = (float) value;
      entrance += Math.abs(cosine);
      exit += image / (sign(cosine) * value);
    }
    // The squared sine and cosine of half of a rotation's angle follow from its trace.
    out[10][pixel] = distinct[pixel] ? (float) Math.abs(3 - entrance) : Float.NaN;
    out[11][pixel] = distinct[pixel] ? (float) Math.abs(3 - exit) : Float.NaN;
    cosines[0][pixel] = (float) Math.abs(1 + entrance);
    cosines[1][pixel] = (float) Math.abs(1 + exit);
  }

  /**
   * The naming with the largest trace. No reflection's can be over 1, and some rotation's always
   * is, so the signs that make it largest make a rotation too.
   */
  private int nearestOrder(int at) {
    double q0 = Math.abs(axes[at]), u0 = Math.abs(axes[at + 1]), v0 = Math.abs(axes[at + 2]);
    double q1 = Math.abs(axes[at + 3]), u1 = Math.abs(axes[at + 4]), v1 = Math.abs(axes[at + 5]);
    double q2 = Math.abs(axes[at + 6]), u2 = Math.abs(axes[at + 7]), v2 = Math.abs(axes[at + 8]);
    long best = Math.max(ranked(q0 + u1 + v2, 0), ranked(q1 + u2 + v0, 1));
    best = Math.max(best, Math.max(ranked(q2 + u0 + v1, 2), ranked(q1 + u0 + v2, 3)));
    best = Math.max(best, Math.max(ranked(q0 + u2 + v1, 4), ranked(q2 + u1 + v0, 5)));
    return 3 * (int) (best & 7);
  }

  /** Positive doubles sort as their bits do, which spares branches that noise would decide. */
  private static long ranked(double trace, int order) {
    return (Double.doubleToRawLongBits(trace) & ~7L) | order;
  }

  private static double sign(double value) {
    return Math.copySign(1, value);
  }

  /** Each column of the cofactors lies along it. Added with like signs, they cannot cancel. */
  private void nullVector(
      double xx, double yy, double zz, double xy, double xz, double yz, int at) {
    double a = yy * zz - yz * yz, b = xx * zz - xz * xz, c = xx * yy - xy * xy;
    double ab = xz * yz - xy * zz, ac = xy * yz - xz * yy, bc = xy * xz - xx * yz;
    double second = sign(ab);
    double x = a + second * ab, y = ab + second * b, z = ac + second * bc;
    double third = sign(z);
    x += third * ac;
    y += third * bc;
    z += third * c;
    double unit = 1 / Math.sqrt(LuChipman.squares(x, y, z));
    axes[at] = x * unit;
    axes[at + 1] = y * unit;
    axes[at + 2] = z * unit;
  }

  /** Where singular values meet, any of their vectors will do, and Jacobi's method finds some. */
  private void diagonalize(int pixel, boolean isNegative) {
    for (int k = 0; k < 16; k++) {
      eigen.real[k] = k / 4 < 3 && k % 4 < 3 ? gram(9 * pixel, k / 4, k % 4) : 0;
      eigen.imaginary[k] = 0;
    }
    eigen.solve(1e-14, true);
    int smallest = 0;
    for (int n = 0; n < 3; n++) {
      values[3 * pixel + n] = Math.sqrt(Math.abs(eigen.value(n)));
      smallest = eigen.value(n) < eigen.value(smallest) ? n : smallest;
      for (int axis = 0; axis < 3; axis++) {
        axes[9 * pixel + 3 * n + axis] = eigen.vectorsReal[4 * axis + n];
      }
    }
    values[3 * pixel + smallest] *= isNegative ? -1 : 1;
  }

  private double gram(int block, int one, int other) {
    double[] m = polar.blocks;
    return m[block + one] * m[block + other]
        + m[block + 3 + one] * m[block + 3 + other]
        + m[block + 6 + one] * m[block + 6 + other];
  }
}
