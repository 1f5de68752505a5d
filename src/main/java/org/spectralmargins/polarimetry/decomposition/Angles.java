package org.spectralmargins.polarimetry.decomposition;

/** The two-argument arctangent of whole runs, in degrees, to within 5e-5 degree. */
final class Angles {
  private static final float TINY = 1e-30f;

  private Angles() {}

  /** Replaces each y by {@code scale} times the angle of (x, y). Both are at most about 1e3. */
  static void atan2(float[] y, float[] x, float scale, float[] scratch, int count) {
    foldAndHalve(y, x, scratch, count);
    halve(scratch, count);
    arctangent(scratch, (float) Math.toDegrees(4) * scale, count);
    toSign(x, count);
    toSign(y, count);
    unfold(scratch, x, y, 90 * scale, count);
  }

  /** Replaces each y by half the angle of (-x, y), from 0 up to 180. */
  static void azimuth(float[] y, float[] x, float[] scratch, int count) {
    atan2(y, x, 0.5f, scratch, count);
    for (int i = 0; i < count; i++) {
      float azimuth = 90 - y[i];
      y[i] = azimuth >= 180 ? 0 : azimuth;
    }
  }

  /** The tangent of half the angle of (|x|, y). */
  private static void foldAndHalve(float[] y, float[] x, float[] t, int count) {
    for (int i = 0; i < count; i++) {
      t[i] = y[i] / ((float) Math.sqrt(x[i] * x[i] + y[i] * y[i]) + Math.abs(x[i]));
    }
  }

  private static void halve(float[] t, int count) {
    for (int i = 0; i < count; i++) {
      t[i] /= 1 + (float) Math.sqrt(1 + t[i] * t[i]);
    }
  }

  /** Five levels of the arctangent's continued fraction. */
  private static void arctangent(float[] t, float scale, int count) {
    for (int i = 0; i < count; i++) {
      float u = t[i] * t[i];
      t[i] *= scale * (945 + u * (735 + u * 64)) / (945 + u * (1050 + u * 225));
    }
  }

  /** Zero counts as positive. */
  private static void toSign(float[] values, int count) {
    for (int i = 0; i < count; i++) {
      float nudged = values[i] + TINY;
      values[i] = nudged / Math.abs(nudged);
    }
  }

  private static void unfold(float[] angle, float[] signX, float[] signY, float right, int count) {
    for (int i = 0; i < count; i++) {
      signY[i] = signX[i] * angle[i] + (1 - signX[i]) * right * signY[i];
    }
  }
}
