package org.spectralmargins.polarimetry.decomposition;

import static org.spectralmargins.polarimetry.decomposition.LuChipman.squares;

import java.util.List;
import org.spectralmargins.image.PixelOperator;
import org.spectralmargins.polarimetry.Matrix4;

/**
 * The eigenvalues of the coherency matrix, and what follows from them.
 *
 * <p>They are (1 &plusmn; s1 &plusmn; s2 &plusmn; s3) / 4 with an even number of minus signs, where
 * the invariants of s1, s2 and s3 are short polynomials in the Mueller matrix. The few pixels where
 * three eigenvalues nearly meet are diagonalised instead.
 */
final class Eigenvalues implements PixelOperator.Kernel {
  static final List<String> MAPS =
      List.of(
          "lambda0",
          "lambda1",
          "lambda2",
          "lambda3",
          "depolarization_index",
          "purity1",
          "purity2",
          "purity3",
          "realizable");

  /** Rounding a physical matrix to floats cannot push an eigenvalue below this. */
  static final double LEAST_REALIZABLE = -1e-6;

  /** Above this spread, relative to the squared sum of squares, the closed form is good to 2e-7. */
  private static final double LEAST_SPREAD = 3e-4;

  private final Roots roots = new Roots();
  private final HermitianEigen eigen = new HermitianEigen();
  private final double[] matrix = new double[16];
  private final double[] values = new double[4];

  @Override
  public void apply(float[][] in, float[][] out, int count) {
    measureInvariants(in, count);
    roots.solve(count);
    combine(out[0], out[1], out[2], out[3], out[4], count);
    for (int i = 0; i < count; i++) {
      if (roots.spread[i] < LEAST_SPREAD * roots.squares[i] * roots.squares[i]) {
        diagonalize(in, out, i);
      }
    }
    LuChipman.squareRoot(out[4], count);
    firstPurities(out[0], out[1], out[2], out[5], out[6], count);
    lastPurity(out[3], out[7], count);
    flagRealizable(out[3], out[8], count);
  }

  /** The first row is (x, y, z), the first column (p, q, r), and the block has the rows a, b, c. */
  private void measureInvariants(float[][] m, int count) {
    for (int i = 0; i < count; i++) {
      double x = m[1][i], y = m[2][i], z = m[3][i];
      double p = m[4][i], a1 = m[5][i], a2 = m[6][i], a3 = m[7][i];
      double q = m[8][i], b1 = m[9][i], b2 = m[10][i], b3 = m[11][i];
      double r = m[12][i], c1 = m[13][i], c2 = m[14][i], c3 = m[15][i];
      double ax = a1 * x + a2 * y + a3 * z;
      double bx = b1 * x + b2 * y + b3 * z;
      double cx = c1 * x + c2 * y + c3 * z;
      double k1 = b2 * c3 - b3 * c2, k2 = b3 * c1 - b1 * c3, k3 = b1 * c2 - b2 * c1;
      double second =
          squares(x, y, z)
              + squares(p, q, r)
              + (squares(a1, a2, a3) + squares(b1, b2, b3) + squares(c1, c2, c3));
      double third = p * ax + q * bx + r * cx + (a1 * k1 + a2 * k2 + a3 * k3);
      double fourth =
          squares(ax, bx, cx)
              + squares(k1 + p * x, k2 + p * y, k3 + p * z)
              + squares(
                  p * a1 + q * b1 + r * c1, p * a2 + q * b2 + r * c2, p * a3 + q * b3 + r * c3)
              + squares(
                  c2 * a3 - c3 * a2 + q * x, c3 * a1 - c1 * a3 + q * y, c1 * a2 - c2 * a1 + q * z)
              + squares(
                  a2 * b3 - a3 * b2 + r * x, a3 * b1 - a1 * b3 + r * y, a1 * b2 - a2 * b1 + r * z);
      double scale = LuChipman.inverseIntensity(m[0][i]);
      double squared = scale * scale;
      roots.squares[i] = second * squared;
      roots.product[i] = third * (squared * scale);
      roots.pairSquares[i] = fourth * (squared * squared);
    }
  }

  private void combine(
      float[] l0, float[] l1, float[] l2, float[] l3, float[] squaredIndex, int count) {
    for (int i = 0; i < count; i++) {
      double above = 1 + roots.largest[i];
      double below = 1 - roots.largest[i];
      l0[i] = (float) (above + roots.sum[i]) * 0.25f;
      l1[i] = (float) (above - roots.sum[i]) * 0.25f;
      l2[i] = (float) (below + roots.difference[i]) * 0.25f;
      l3[i] = (float) (below - roots.difference[i]) * 0.25f;
      // An infinite element makes the roots NaN, and must do the same to the index.
      squaredIndex[i] = (float) (roots.squares[i] * (1.0 / 3) + 0 * above);
    }
  }

  private void diagonalize(float[][] in, float[][] out, int pixel) {
    Matrix4.gatherNormalized(in, pixel, matrix);
    Coherency.fromMueller(matrix, eigen.real, eigen.imaginary);
    eigen.solve(1e-7, false);
    eigen.sortedValues(values);
    for (int k = 0; k < 4; k++) {
      out[k][pixel] = (float) values[k];
    }
  }

  private static void firstPurities(
      float[] l0, float[] l1, float[] l2, float[] first, float[] second, int count) {
    for (int i = 0; i < count; i++) {
      float a = l0[i], b = l1[i], c = l2[i];
      first[i] = a - b;
      second[i] = a - c + (b - c);
    }
  }

  /** The eigenvalues add up to 1. */
  private static void lastPurity(float[] l3, float[] third, int count) {
    for (int i = 0; i < count; i++) {
      third[i] = 1 - 4 * l3[i];
    }
  }

  /** 1 or 0 by the sign of the margin, and NaN for NaN. */
  private static void flagRealizable(float[] l3, float[] flags, int count) {
    for (int i = 0; i < count; i++) {
      float margin = l3[i] - (float) LEAST_REALIZABLE + Float.MIN_NORMAL;
      flags[i] = 0.5f + 0.5f * (margin / Math.abs(margin));
    }
  }
}
