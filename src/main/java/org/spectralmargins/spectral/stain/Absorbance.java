package org.spectralmargins.spectral.stain;

import org.spectralmargins.image.Cube;

/**
 * The Beer-Lambert law in natural logarithms, on arrays and in place.
 *
 * <p>The JIT vectorises neither {@code Math.log} nor {@code Math.exp}, nor a long loop, so both are
 * series in several short loops.
 */
public final class Absorbance {
  /** Less light than this is below any camera's noise. */
  private static final float DARKEST = 1e-3f;

  /** The absorbance of the darkest sample that is told apart. */
  public static final float MOST = (float) -Math.log(DARKEST);

  /** The eighth roots of transmittances lie around this value, where the series is best. */
  private static final float CENTRE = 0.65f;

  private static final float AT_CENTRE = (float) (-8 * Math.log(CENTRE) / MOST);

  private Absorbance() {}

  /** Added to a transmittance, so that the noise of the darkest samples does not dominate. */
  public static final float STRAY_LIGHT = 0.02f;

  /** The absorbance of a cube of transmittances with a little stray light, as a network sees it. */
  public static Cube of(Cube transmittance) {
    return transmittance.map(
        transmittance.metadata(),
        (band, samples, count) -> {
          for (int i = 0; i < count; i++) {
            samples[i] =
                (0.5f * (samples[i] + Math.abs(samples[i])) + STRAY_LIGHT) / (1 + STRAY_LIGHT);
          }
          toShareOfMost(samples, count);
          for (int i = 0; i < count; i++) {
            samples[i] *= MOST;
          }
        });
  }

  /** The inverse of {@link #of}. */
  public static Cube undone(Cube absorbance) {
    return absorbance.map(
        absorbance.metadata(),
        (band, samples, count) -> {
          toTransmittance(samples, count);
          for (int i = 0; i < count; i++) {
            samples[i] = Math.max(0, samples[i] * (1 + STRAY_LIGHT) - STRAY_LIGHT);
          }
        });
  }

  /** From transmittance to absorbance as a share of {@link #MOST}, to within 1e-4. */
  public static void toShareOfMost(float[] samples, int count) {
    for (int i = 0; i < count; i++) {
      samples[i] = (float) Math.sqrt((float) Math.sqrt(Math.max(DARKEST, samples[i])));
    }
    for (int i = 0; i < count; i++) {
      float root = (float) Math.sqrt(samples[i]);
      samples[i] = (root - CENTRE) / (root + CENTRE);
    }
    for (int i = 0; i < count; i++) {
      float s = samples[i];
      float square = s * s;
      samples[i] = AT_CENTRE - s * (16 / MOST + square * (16 / MOST / 3 + square * (3.3f / MOST)));
    }
  }

  /** exp(-a), from a series for exp(a / 16). */
  public static void toTransmittance(float[] absorbances, int count) {
    for (int i = 0; i < count; i++) {
      float a = absorbances[i] / 16;
      absorbances[i] = 1 + a * (1 + a * (1f / 2 + a * (1f / 6 + a * (1f / 24))));
    }
    for (int i = 0; i < count; i++) {
      float power = absorbances[i] * absorbances[i];
      power *= power;
      power *= power;
      absorbances[i] = 1 / (power * power);
    }
  }
}
