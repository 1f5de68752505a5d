package org.spectralmargins.polarimetry;

/** Sums of products over runs of pixels, in loops short enough for the JIT to vectorise. */
final class Runs {
  private Runs() {}

  static void setTwo(float[] sum, float[] a, float[] b, float[] c, float[] d, int count) {
    for (int i = 0; i < count; i++) {
      sum[i] = a[i] * b[i] + c[i] * d[i];
    }
  }

  static void addTwo(float[] sum, float[] a, float[] b, float[] c, float[] d, int count) {
    for (int i = 0; i < count; i++) {
      sum[i] += a[i] * b[i] + c[i] * d[i];
    }
  }

  static void addOne(float[] sum, float[] a, float[] b, int count) {
    for (int i = 0; i < count; i++) {
      sum[i] += a[i] * b[i];
    }
  }

  static void setMinor(float[] minor, float[] a, float[] b, float[] c, float[] d, int count) {
    for (int i = 0; i < count; i++) {
      minor[i] = a[i] * b[i] - c[i] * d[i];
    }
  }

  static void divide(float[] values, float[] by, int count) {
    for (int i = 0; i < count; i++) {
      values[i] /= by[i];
    }
  }

  static void negate(float[] values, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = -values[i];
    }
  }

  static void addScaled(float[] sum, float[] values, float factor, int count) {
    for (int i = 0; i < count; i++) {
      sum[i] += factor * values[i];
    }
  }
}
