package org.spectralmargins.augment;

import java.util.function.IntConsumer;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Region;
import org.spectralmargins.spectral.stain.Absorbance;
import org.spectralmargins.spectral.stain.Unmixing;

/**
 * Raises the optical density of each stain to a power.
 *
 * <p>Only the difference is put back, so what the three stains do not explain stays in the image.
 */
final class StainChange implements Dye {
  private static final int ROUNDS = 4;
  private static final int STRIP = 1024;

  /** Three densities need few bands, and each costs a logarithm a pixel. */
  private static final int ENOUGH_BANDS = 16;

  /** The tables run over the root of the density, in which a power is smooth, up to 16. */
  private static final int STEPS_A_UNIT = 32;

  private static final int STEPS = 4 * STEPS_A_UNIT;

  private final Metadata bands;
  private final Unmixing unmixing;
  private final double[][] spectra = new double[3][];

  /** For each stain, the natural absorbance that it gains at its peak. */
  private final float[][] gains = new float[3][STEPS + 2];

  StainChange(Metadata bands, float[][] sample, double[] gammas) {
    this.bands = bands;
    unmixing = new Unmixing(bands, sample, Unmixing.Mixing.ABSORBANCE, ROUNDS);
    for (int k = 0; k < 3; k++) {
      spectra[k] = unmixing.spectrum(k);
      for (int i = 1; i < gains[k].length; i++) {
        double density = (double) i * i / (STEPS_A_UNIT * STEPS_A_UNIT);
        double gain = Math.log(10) * (Math.pow(density, gammas[k]) - density);
        gains[k][i] = (float) Math.max(-Absorbance.MOST, Math.min(Absorbance.MOST, gain));
      }
    }
  }

  @Override
  public IntConsumer prepare(float[][] planes, int count) {
    Cube densities = unmixing.amounts(Cube.of(count, 1, bands, planes), ENOUGH_BANDS);
    BlockReader reader = densities.reader();
    float[][] strip = new float[3][STRIP];
    float[][] gained = new float[3][count];
    for (Region region : densities.bounds().strips(STRIP)) {
      reader.read(region, 0, strip);
      for (int k = 0; k < 3; k++) {
        lookUp(gains[k], strip[k], region, gained[k]);
      }
    }
    float[] filter = new float[count];
    return band -> {
      sixteenthRoot(gained, band, filter);
      filter(planes[band], filter);
    };
  }

  private static void filter(float[] plane, float[] roots) {
    for (int i = 0; i < roots.length; i++) {
      float power = roots[i] * roots[i];
      power *= power;
      power *= power;
      float headroom = 1 - power * power * plane[i];
      plane[i] = 1 - 0.5f * (headroom + Math.abs(headroom));
    }
  }

  private static void lookUp(float[] table, float[] densities, Region region, float[] gained) {
    for (int i = 0; i < region.width(); i++) {
      float place = Math.min(STEPS, STEPS_A_UNIT * (float) Math.sqrt(densities[i]));
      int below = (int) place;
      gained[region.x() + i] = table[below] + (place - below) * (table[below + 1] - table[below]);
    }
  }

  /** A series for the 16th root of the change in transmittance. Unlike Math.exp it vectorises. */
  private void sixteenthRoot(float[][] gained, int band, float[] roots) {
    float a = (float) spectra[0][band] / -16;
    float b = (float) spectra[1][band] / -16;
    float c = (float) spectra[2][band] / -16;
    float[] first = gained[0];
    float[] second = gained[1];
    float[] third = gained[2];
    for (int i = 0; i < roots.length; i++) {
      float x = a * first[i] + b * second[i] + c * third[i];
      roots[i] = 1 + x * (1 + x * (1f / 2 + x * (1f / 6)));
    }
  }
}
