package org.spectralmargins.learn.pixels.method;

import java.util.Arrays;

/** Products of matrices that are held as rows, in loops that suit the JIT. */
final class Matrices {
  private Matrices() {}

  /** With their headers the rows fill whole cache lines, so they are all aligned alike. */
  static float[][] rows(int count, int columns) {
    return new float[count][(columns + 15) / 16 * 16 + 12];
  }

  static void clear(float[][] rows) {
    for (float[] row : rows) {
      Arrays.fill(row, 0);
    }
  }

  /**
   * Adds {@code left} x {@code right} to {@code sum}.
   *
   * @param columns those of {@code right} and {@code sum} to use
   */
  static void addProduct(float[][] left, float[][] right, float[][] sum, int columns) {
    for (int row = 0; row < sum.length; row++) {
      int k = 0;
      for (; k + 4 <= right.length; k += 4) {
        addFour(left[row], right, k, sum[row], columns);
      }
      for (; k < right.length; k++) {
        addScaled(right[k], left[row][k], sum[row], columns);
      }
    }
  }

  /** Adds the dot product of each row of {@code left} with each row of {@code right}. */
  static void addDots(float[][] left, float[][] right, float[][] sum, int columns) {
    float[] dots = new float[8];
    for (int row = 0; row < left.length; row += 4) {
      for (int column = 0; column < right.length; column += 2) {
        eightDots(left, row, right, column, dots, columns);
        for (int i = 0; i < dots.length; i++) {
          if (row + i / 2 < left.length && column + i % 2 < right.length) {
            sum[row + i / 2][column + i % 2] += dots[i];
          }
        }
      }
    }
  }

  /** In four parts, none of which waits for another. */
  static float sum(float[] row, int columns) {
    float a = 0;
    float b = 0;
    float c = 0;
    float d = 0;
    int i = 0;
    for (; i + 4 <= columns; i += 4) {
      a += row[i];
      b += row[i + 1];
      c += row[i + 2];
      d += row[i + 3];
    }
    for (; i < columns; i++) {
      a += row[i];
    }
    return (a + b) + (c + d);
  }

  /** Writes the first {@code columns} of each row of {@code from} as the columns of {@code to}. */
  static void transpose(float[][] from, float[][] to, int columns) {
    for (int column = 0; column < columns; column++) {
      float[] target = to[column];
      for (int row = 0; row < from.length; row++) {
        target[row] = from[row][column];
      }
    }
  }

  static void addScaled(float[] values, float factor, float[] sum, int count) {
    for (int i = 0; i < count; i++) {
      sum[i] += factor * values[i];
    }
  }

  /** A larger loop body is vectorised by only one of Java 17 and Java 21. */
  private static void addFour(float[] factors, float[][] rows, int k, float[] sum, int columns) {
    float[] a = rows[k];
    float[] b = rows[k + 1];
    float[] c = rows[k + 2];
    float[] d = rows[k + 3];
    float fa = factors[k];
    float fb = factors[k + 1];
    float fc = factors[k + 2];
    float fd = factors[k + 3];
    for (int i = 0; i < columns; i++) {
      sum[i] += (fa * a[i] + fb * b[i]) + (fc * c[i] + fd * d[i]);
    }
  }

  /**
   * Four rows with two. A sum of floats is never vectorised, but eight at once keep the processor
   * busy. Past the end, the last row stands in.
   */
  private static void eightDots(
      float[][] left, int row, float[][] right, int column, float[] dots, int columns) {
    float[] a = left[row];
    float[] b = left[Math.min(row + 1, left.length - 1)];
    float[] c = left[Math.min(row + 2, left.length - 1)];
    float[] d = left[Math.min(row + 3, left.length - 1)];
    float[] u = right[column];
    float[] v = right[Math.min(column + 1, right.length - 1)];
    float au = 0;
    float av = 0;
    float bu = 0;
    float bv = 0;
    float cu = 0;
    float cv = 0;
    float du = 0;
    float dv = 0;
    for (int i = 0; i < columns; i++) {
      au += a[i] * u[i];
      av += a[i] * v[i];
      bu += b[i] * u[i];
      bv += b[i] * v[i];
      cu += c[i] * u[i];
      cv += c[i] * v[i];
      du += d[i] * u[i];
      dv += d[i] * v[i];
    }
    dots[0] = au;
    dots[1] = av;
    dots[2] = bu;
    dots[3] = bv;
    dots[4] = cu;
    dots[5] = cv;
    dots[6] = du;
    dots[7] = dv;
  }
}
