package org.spectralmargins.polarimetry.decomposition;

/**
 * Diagonalises a Hermitian 4 x 4 matrix by Jacobi's rotations, which repeated values do not harm.
 */
final class HermitianEigen {
  private static final int MAX_SWEEPS = 20;

  /** The matrix, row by row. {@link #solve} leaves the eigenvalues on the real diagonal. */
  final double[] real = new double[16];

  final double[] imaginary = new double[16];

  /** The eigenvectors, as columns. */
  final double[] vectorsReal = new double[16];

  final double[] vectorsImaginary = new double[16];

  /** Rotates until the elements off the diagonal are below {@code tolerance} together. */
  void solve(double tolerance, boolean withVectors) {
    for (int k = 0; withVectors && k < 16; k++) {
      vectorsReal[k] = k % 5 == 0 ? 1 : 0;
      vectorsImaginary[k] = 0;
    }
    boolean rotated = true;
    for (int sweep = 0; rotated && sweep < MAX_SWEEPS; sweep++) {
      rotated = false;
      for (int p = 0; p < 3; p++) {
        for (int q = p + 1; q < 4; q++) {
          rotated |= rotate(p, q, tolerance / 4, withVectors);
        }
      }
    }
  }

  double value(int index) {
    return real[5 * index];
  }

  /** The eigenvalues, from the largest down. */
  void sortedValues(double[] out) {
    for (int i = 0; i < 4; i++) {
      int place = i;
      for (; place > 0 && out[place - 1] < value(i); place--) {
        out[place] = out[place - 1];
      }
      out[place] = value(i);
    }
  }

  private boolean rotate(int p, int q, double negligible, boolean withVectors) {
    double x = real[4 * p + q];
    double y = imaginary[4 * p + q];
    double squared = x * x + y * y;
    if (!(squared > negligible * negligible)) {
      return false;
    }
    double half = (value(q) - value(p)) / 2;
    // The tangent of the angle, over the length of the element.
    double t = 1 / (half + Math.copySign(Math.sqrt(half * half + squared), half));
    double c = 1 / Math.sqrt(1 + t * t * squared);
    double sx = c * t * x;
    double sy = c * t * y;
    for (int row = 0; row < 4; row++) {
      if (row != p && row != q) {
        mix(real, imaginary, 4 * row + p, 4 * row + q, c, sx, sy);
        real[4 * p + row] = real[4 * row + p];
        real[4 * q + row] = real[4 * row + q];
        imaginary[4 * p + row] = -imaginary[4 * row + p];
        imaginary[4 * q + row] = -imaginary[4 * row + q];
      }
      if (withVectors) {
        mix(vectorsReal, vectorsImaginary, 4 * row + p, 4 * row + q, c, sx, sy);
      }
    }
    real[5 * p] -= t * squared;
    real[5 * q] += t * squared;
    real[4 * p + q] = real[4 * q + p] = imaginary[4 * p + q] = imaginary[4 * q + p] = 0;
    return true;
  }

  /** Turns (u, v) into (c u - conj(s) v, s u + c v). */
  private static void mix(double[] re, double[] im, int u, int v, double c, double sx, double sy) {
    double ux = re[u];
    double uy = im[u];
    re[u] = c * ux - sx * re[v] - sy * im[v];
    im[u] = c * uy - sx * im[v] + sy * re[v];
    re[v] = c * re[v] + sx * ux - sy * uy;
    im[v] = c * im[v] + sx * uy + sy * ux;
  }
}
