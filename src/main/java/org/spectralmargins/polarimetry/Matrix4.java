package org.spectralmargins.polarimetry;

/**
 * Arithmetic on 4 x 4 matrices, stored row by row. Methods with an {@code out} allocate nothing.
 */
public final class Matrix4 {
  private Matrix4() {}

  public static double[] diagonal(double a, double b, double c, double d) {
    return new double[] {a, 0, 0, 0, 0, b, 0, 0, 0, 0, c, 0, 0, 0, 0, d};
  }

  /** The product as written: light meets the last factor first. */
  public static double[] product(double[]... factors) {
    double[] product = factors[0].clone();
    for (int i = 1; i < factors.length; i++) {
      multiply(product, factors[i], product);
    }
    return product;
  }

  /** Sets {@code out}, which may be {@code a} but not {@code b}, to a b. */
  public static void multiply(double[] a, double[] b, double[] out) {
    for (int row = 0; row < 16; row += 4) {
      double a0 = a[row];
      double a1 = a[row + 1];
      double a2 = a[row + 2];
      double a3 = a[row + 3];
      for (int j = 0; j < 4; j++) {
        out[row + j] = a0 * b[j] + a1 * b[4 + j] + a2 * b[8 + j] + a3 * b[12 + j];
      }
    }
  }

  public static void transpose(double[] m, double[] out) {
    for (int k = 0; k < 16; k++) {
      out[k] = m[transposed(k)];
    }
  }

  /** The place of element {@code k} in the transposed matrix. */
  public static int transposed(int k) {
    return 4 * (k % 4) + k / 4;
  }

  /** Multiplies every element in place, and returns the matrix. */
  public static double[] scale(double[] m, double factor) {
    for (int k = 0; k < 16; k++) {
      m[k] *= factor;
    }
    return m;
  }

  public static double trace(double[] m) {
    return m[0] + m[5] + m[10] + m[15];
  }

  /** The trace of a b. */
  public static double traceOfProduct(double[] a, double[] b) {
    double sum = 0;
    for (int k = 0; k < 4; k++) {
      int row = 4 * k;
      sum +=
          a[row] * b[k] + a[row + 1] * b[4 + k] + (a[row + 2] * b[8 + k] + a[row + 3] * b[12 + k]);
    }
    return sum;
  }

  public static double sumOfSquares(double[] m) {
    double sum = 0;
    for (int k = 0; k < 16; k += 4) {
      sum += m[k] * m[k] + m[k + 1] * m[k + 1] + (m[k + 2] * m[k + 2] + m[k + 3] * m[k + 3]);
    }
    return sum;
  }

  /**
   * Sets {@code out}, which must be another array, to the inverse, by Laplace's expansion in the
   * minors of the upper and the lower two rows. A singular matrix gives no finite element.
   *
   * @return the determinant of {@code m}
   */
  public static double invert(double[] m, double[] out) {
    double u01 = m[0] * m[5] - m[4] * m[1];
    double u02 = m[0] * m[6] - m[4] * m[2];
    double u03 = m[0] * m[7] - m[4] * m[3];
    double u12 = m[1] * m[6] - m[5] * m[2];
    double u13 = m[1] * m[7] - m[5] * m[3];
    double u23 = m[2] * m[7] - m[6] * m[3];
    double l01 = m[8] * m[13] - m[12] * m[9];
    double l02 = m[8] * m[14] - m[12] * m[10];
    double l03 = m[8] * m[15] - m[12] * m[11];
    double l12 = m[9] * m[14] - m[13] * m[10];
    double l13 = m[9] * m[15] - m[13] * m[11];
    double l23 = m[10] * m[15] - m[14] * m[11];
    double determinant = u01 * l23 - u02 * l13 + u03 * l12 + u12 * l03 - u13 * l02 + u23 * l01;
    double f = 1 / determinant;
    out[0] = (m[5] * l23 - m[6] * l13 + m[7] * l12) * f;
    out[1] = (m[2] * l13 - m[1] * l23 - m[3] * l12) * f;
    out[2] = (m[13] * u23 - m[14] * u13 + m[15] * u12) * f;
    out[3] = (m[10] * u13 - m[9] * u23 - m[11] * u12) * f;
    out[4] = (m[6] * l03 - m[4] * l23 - m[7] * l02) * f;
    out[5] = (m[0] * l23 - m[2] * l03 + m[3] * l02) * f;
    out[6] = (m[14] * u03 - m[12] * u23 - m[15] * u02) * f;
    out[7] = (m[8] * u23 - m[10] * u03 + m[11] * u02) * f;
    out[8] = (m[4] * l13 - m[5] * l03 + m[7] * l01) * f;
    out[9] = (m[1] * l03 - m[0] * l13 - m[3] * l01) * f;
    out[10] = (m[12] * u13 - m[13] * u03 + m[15] * u01) * f;
    out[11] = (m[9] * u03 - m[8] * u13 - m[11] * u01) * f;
    out[12] = (m[5] * l02 - m[4] * l12 - m[6] * l01) * f;
    out[13] = (m[0] * l12 - m[1] * l02 + m[2] * l01) * f;
    out[14] = (m[13] * u02 - m[12] * u12 - m[14] * u01) * f;
    out[15] = (m[8] * u12 - m[9] * u02 + m[10] * u01) * f;
    return determinant;
  }

  /** Copies a pixel's matrix out of the 16 planes from {@code first}. */
  public static void gather(float[][] planes, int first, int pixel, double[] out) {
    for (int k = 0; k < 16; k++) {
      out[k] = planes[first + k][pixel];
    }
  }

  /** Copies a pixel's matrix divided by m00. It is all NaN unless m00 is above zero. */
  public static void gatherNormalized(float[][] planes, int pixel, double[] out) {
    gather(planes, 0, pixel, out);
    scale(out, out[0] > 0 && Double.isFinite(sumOfSquares(out)) ? 1 / out[0] : Double.NaN);
  }

  public static void scatter(double[] m, float[][] planes, int first, int pixel) {
    for (int k = 0; k < 16; k++) {
      planes[first + k][pixel] = (float) m[k];
    }
  }
}
