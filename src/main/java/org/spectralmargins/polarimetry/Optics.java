package org.spectralmargins.polarimetry;

/** The Mueller matrices of ideal elements. Angles are in degrees, from +Q towards +U. */
public final class Optics {
  private Optics() {}

  /** A mirror at normal incidence, which reverses U and V. */
  public static double[] mirror() {
    return Matrix4.diagonal(1, 1, -1, -1);
  }

  /** Turns the azimuth of linear light. */
  public static double[] rotator(double angleDeg) {
    double c = Math.cos(Math.toRadians(2 * angleDeg));
    double s = Math.sin(Math.toRadians(2 * angleDeg));
    return new double[] {1, 0, 0, 0, 0, c, -s, 0, 0, s, c, 0, 0, 0, 0, 1};
  }

  /** A linear retarder. A quarter-wave plate with its fast axis at 0 turns +U into -V. */
  public static double[] retarder(double retardanceDeg, double fastAxisDeg) {
    double c = Math.cos(Math.toRadians(retardanceDeg));
    double s = Math.sin(Math.toRadians(retardanceDeg));
    double[] level = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, c, s, 0, 0, -s, c};
    return Matrix4.product(rotator(fastAxisDeg), level, rotator(-fastAxisDeg));
  }

  /** A polariser that passes all of the light along its axis. */
  public static double[] polarizer(double axisDeg) {
    return Matrix4.scale(linearDiattenuator(1, axisDeg), 0.5);
  }

  /** A partial polariser with m00 = 1. */
  public static double[] linearDiattenuator(double diattenuation, double axisDeg) {
    return Matrix4.product(rotator(axisDeg), diattenuator(diattenuation, 0, 0), rotator(-axisDeg));
  }

  /** The diattenuator whose first row and column are (1, q, u, v). */
  public static double[] diattenuator(double q, double u, double v) {
    double[] m = new double[16];
    diattenuator(q, u, v, m);
    return m;
  }

  /** As {@link #diattenuator(double, double, double)}, into an existing array. */
  public static void diattenuator(double q, double u, double v, double[] out) {
    double root = Math.sqrt(1 - q * q - u * u - v * v);
    out[0] = 1;
    out[1] = out[4] = q;
    out[2] = out[8] = u;
    out[3] = out[12] = v;
    for (int i = 1; i < 4; i++) {
      for (int j = 1; j < 4; j++) {
        out[4 * i + j] = (i == j ? root : 0) + out[i] * out[j] / (1 + root);
      }
    }
  }
}
