package org.spectralmargins.polarimetry;

import java.util.Arrays;
import org.spectralmargins.image.PixelOperator;

/** Inverts runs of 4 x 4 matrices in floats, and tells for which of them floats are enough. */
final class QuickInverse {
  /** The best matrix has 4, by the root of the sum of squares; a usable polarimeter under 20. */
  private static final float MAX_CONDITION = 20;

  /** For each column, the other three in the order that makes an even permutation. */
  private static final int[][] OTHERS = {{1, 2, 3}, {0, 3, 2}, {3, 0, 1}, {2, 1, 0}};

  private final float[][] minors = PixelOperator.floats(16);
  private final float[][] sums = PixelOperator.floats(3);
  private final float[] determinant = sums[0];

  void invert(float[][] m, float[][] out, int count) {
    for (int row = 0; row < 4; row++) {
      if (row % 2 == 0) {
        takeMinors(m, 8 - 4 * row, count);
      }
      int partner = 4 * (row ^ 1);
      for (int column = 0; column < 4; column++) {
        int j = OTHERS[column][0], k = OTHERS[column][1 + row % 2], l = OTHERS[column][2 - row % 2];
        float[] cofactor = out[4 * column + row];
        Runs.setTwo(
            cofactor, m[partner + j], minors[4 * k + l], m[partner + k], minors[4 * l + j], count);
        Runs.addOne(cofactor, m[partner + l], minors[4 * j + k], count);
      }
    }
    Runs.setTwo(determinant, m[0], out[0], m[1], out[4], count);
    Runs.addTwo(determinant, m[2], out[8], m[3], out[12], count);
    for (float[] element : out) {
      Runs.divide(element, determinant, count);
    }
    sumSquares(m, sums[1], count);
    sumSquares(out, sums[2], count);
  }

  /** False too where the determinant has left the range of floats. */
  boolean isAccurate(int pixel) {
    float size = Math.abs(determinant[pixel]);
    return size > 1e-30f
        && size < 1e30f
        && sums[1][pixel] * sums[2][pixel] < MAX_CONDITION * MAX_CONDITION;
  }

  /** Of the two rows from element {@code top}, for every ordered pair of columns. */
  private void takeMinors(float[][] m, int top, int count) {
    for (int pair = 0; pair < 16; pair++) {
      int k = top + pair / 4, l = top + pair % 4;
      if (k != l) {
        Runs.setMinor(minors[pair], m[k], m[l + 4], m[l], m[k + 4], count);
      }
    }
  }

  private static void sumSquares(float[][] m, float[] sum, int count) {
    Arrays.fill(sum, 0);
    for (int k = 0; k < 16; k += 2) {
      Runs.addTwo(sum, m[k], m[k], m[k + 1], m[k + 1], count);
    }
  }
}
