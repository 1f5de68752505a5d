package org.spectralmargins.spectral.stain;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Factorises a sample of spectra into three non-negative ones, by alternating least squares. */
final class Nmf {
  static final int RANK = 3;

  private final float[][] byBand;
  private final float[][] byPixel;

  /** {@code byPixel} holds a spectrum for each pixel, and at least one. */
  Nmf(float[][] byPixel) {
    this.byPixel = byPixel;
    byBand = new float[byPixel[0].length][byPixel.length];
    for (int pixel = 0; pixel < byPixel.length; pixel++) {
      for (int band = 0; band < byBand.length; band++) {
        byBand[band][pixel] = byPixel[pixel][band];
      }
    }
  }

  /** The spectra, each with a peak of 1. One that no pixel uses stays as it started. */
  float[][] refine(float[][] start, int rounds) {
    float[][] spectra = Arrays.stream(start).map(Nmf::peakOfOne).toArray(float[][]::new);
    for (int round = 0; round < rounds; round++) {
      float[][] fitted = fit(fit(spectra, byBand), byPixel);
      for (int k = 0; k < RANK; k++) {
        spectra[k] = peak(fitted[k]) > 0 ? peakOfOne(fitted[k]) : spectra[k];
      }
    }
    return spectra;
  }

  /**
   * Any spectra that enclose the pixels fit equally well, and the search tends to overshoot. This
   * draws each back towards its target, for as long as the pixels stay enclosed.
   */
  float[][] tighten(float[][] loose, float[][] targets) {
    float[][] spectra = loose.clone();
    for (int turn = 0; turn < 2 * RANK; turn++) {
      int k = turn % RANK;
      float[][] amounts = fit(spectra, byBand);
      float[][] wanted = new float[RANK][];
      Arrays.setAll(wanted, j -> new float[] {(float) dot(spectra[j], targets[k])});
      new NonNegativeFit(spectra).solve(wanted, 1);
      float[] moved = spectra[k].clone();
      for (int j = 0; j < RANK; j++) {
        if (j != k && wanted[k][0] > 0) {
          add(
              spectra[j],
              Math.min(wanted[j][0] / wanted[k][0], leastRatio(amounts[j], amounts[k])),
              moved);
        }
      }
      spectra[k] = peakOfOne(moved);
    }
    return spectra;
  }

  /** Among the pixels that hold enough of {@code main} to tell. */
  private static float leastRatio(float[] other, float[] main) {
    float enough = peak(main) / 4;
    return (float)
        IntStream.range(0, main.length)
            .filter(i -> main[i] > enough)
            .mapToDouble(i -> other[i] / main[i])
            .min()
            .orElse(0);
  }

  /** The norm of what the spectra cannot explain, as a share of the sample's. */
  double residual(float[][] spectra) {
    float[][] amounts = fit(spectra, byBand);
    double left = 0;
    double all = 0;
    for (int pixel = 0; pixel < byPixel.length; pixel++) {
      float[] rest = byPixel[pixel].clone();
      all += dot(rest, rest);
      for (int k = 0; k < RANK; k++) {
        add(spectra[k], -amounts[k][pixel], rest);
      }
      left += dot(rest, rest);
    }
    return all == 0 ? 0 : Math.sqrt(left / all);
  }

  /** Three pixels, each as far as can be from the span of those before: successive projection. */
  float[][] purestPixels() {
    float[][] rests = Arrays.stream(byPixel).map(float[]::clone).toArray(float[][]::new);
    float[][] purest = new float[RANK][];
    for (int k = 0; k < RANK; k++) {
      double[] lengths = Arrays.stream(rests).mapToDouble(rest -> dot(rest, rest)).toArray();
      int far = 0;
      for (int pixel = 0; pixel < rests.length; pixel++) {
        far = lengths[pixel] > lengths[far] ? pixel : far;
      }
      purest[k] = byPixel[far];
      float[] direction = rests[far].clone();
      for (int pixel = 0; pixel < rests.length && lengths[far] > 0; pixel++) {
        add(direction, (float) (-dot(rests[pixel], direction) / lengths[far]), rests[pixel]);
      }
    }
    return purest;
  }

  static double angleDegrees(float[] a, float[] b) {
    return Math.toDegrees(Math.acos(Math.min(1, dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)))));
  }

  /** The weights of the basis vectors that best give each column of {@code rows}. */
  private static float[][] fit(float[][] basis, float[][] rows) {
    float[][] weights = new float[RANK][rows[0].length];
    for (int row = 0; row < rows.length; row++) {
      for (int k = 0; k < RANK; k++) {
        add(rows[row], basis[k][row], weights[k]);
      }
    }
    new NonNegativeFit(basis).solve(weights, rows[0].length);
    return weights;
  }

  private static void add(float[] values, float weight, float[] sums) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += weight * values[i];
    }
  }

  private static double dot(float[] a, float[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += (double) a[i] * b[i];
    }
    return sum;
  }

  private static float peak(float[] spectrum) {
    float peak = 0;
    for (float value : spectrum) {
      peak = Math.max(peak, value);
    }
    return peak;
  }

  private static float[] peakOfOne(float[] spectrum) {
    float[] scaled = new float[spectrum.length];
    add(spectrum, 1 / Math.max(1e-20f, peak(spectrum)), scaled);
    return scaled;
  }
}
