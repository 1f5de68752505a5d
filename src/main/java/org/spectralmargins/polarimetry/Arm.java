package org.spectralmargins.polarimetry;

import java.util.Arrays;

/**
 * The generator or the analyser of a polarimeter with ideal parts, one of which turns.
 *
 * @param retardanceDeg of the plate between the polariser and the specimen; NaN if there is none,
 *     and the polariser turns instead
 * @param offsetDeg where the turning part's axis stands when its mount reads 0
 */
public record Arm(double retardanceDeg, double offsetDeg) {
  /** The light that a generator makes, with an intensity of 1. */
  public double[] generated(double readingDeg, double polarizerDeg) {
    double[] m = Matrix4.product(plate(readingDeg), polarizer(readingDeg, polarizerDeg));
    return new double[] {1, m[4] / m[0], m[8] / m[0], m[12] / m[0]};
  }

  /** What an analyser passes of each Stokes parameter. */
  public double[] analyzed(double readingDeg, double polarizerDeg) {
    return Arrays.copyOf(
        Matrix4.product(polarizer(readingDeg, polarizerDeg), plate(readingDeg)), 4);
  }

  private double[] plate(double readingDeg) {
    return Optics.retarder(Double.isNaN(retardanceDeg) ? 0 : retardanceDeg, readingDeg + offsetDeg);
  }

  private double[] polarizer(double readingDeg, double polarizerDeg) {
    return Optics.polarizer(
        polarizerDeg + (Double.isNaN(retardanceDeg) ? readingDeg + offsetDeg : 0));
  }
}
