package org.spectralmargins.polarimetry.decomposition;

import java.util.Arrays;

/** Goes between a Mueller matrix and H = (1/4) sum of m_ij (sigma_i kron conj(sigma_j)). */
final class Coherency {
  /**
   * For each Pauli matrix and row: the column of its one element, and that element's power of i.
   */
  private static final int[][] COLUMN = {{0, 1}, {0, 1}, {1, 0}, {1, 0}};

  private static final int[][] POWER = {{0, 0}, {0, 2}, {0, 0}, {3, 1}};

  /** For each element of M and row of H: where in H it goes, and with what factor. */
  private static final int[] PLACE = new int[64];

  private static final double[] REAL = new double[64];
  private static final double[] IMAGINARY = new double[64];

  static {
    for (int n = 0; n < 64; n++) {
      int i = n / 16, j = n / 4 % 4, row = n % 4;
      int power = Math.floorMod(POWER[i][row / 2] - POWER[j][row % 2], 4);
      PLACE[n] = 4 * row + 2 * COLUMN[i][row / 2] + COLUMN[j][row % 2];
      REAL[n] = power % 2 == 0 ? 1 - power : 0;
      IMAGINARY[n] = power % 2 == 0 ? 0 : 2 - power;
    }
  }

  private Coherency() {}

  static void fromMueller(double[] m, double[] real, double[] imaginary) {
    Arrays.fill(real, 0);
    Arrays.fill(imaginary, 0);
    for (int n = 0; n < 64; n++) {
      real[PLACE[n]] += 0.25 * m[n / 4] * REAL[n];
      imaginary[PLACE[n]] += 0.25 * m[n / 4] * IMAGINARY[n];
    }
  }

  static void toMueller(double[] real, double[] imaginary, double[] m) {
    Arrays.fill(m, 0);
    for (int n = 0; n < 64; n++) {
      m[n / 4] += real[PLACE[n]] * REAL[n] + imaginary[PLACE[n]] * IMAGINARY[n];
    }
  }
}
