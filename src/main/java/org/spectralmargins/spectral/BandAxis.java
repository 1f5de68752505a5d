package org.spectralmargins.spectral;

import java.util.Arrays;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Numbers;

/** The usable bands of a cube, as samples of a spectrum that is linear between them. */
public final class BandAxis {
  private final int[] bands;
  private final double[] nm;
  private final int channelCount;

  /** The metadata must have wavelengths, and at least one usable band. */
  public BandAxis(Metadata metadata) {
    double[] all = metadata.wavelengthsNm();
    bands = metadata.usableChannels();
    nm = Arrays.stream(bands).mapToDouble(band -> all[band]).toArray();
    channelCount = all.length;
  }

  /** In ascending order. */
  public double[] wavelengthsNm() {
    return nm.clone();
  }

  public double firstNm() {
    return nm[0];
  }

  public double lastNm() {
    return nm[nm.length - 1];
  }

  /** Whether a wavelength lies among its bands, or beyond them by no more than a rounding. */
  public boolean reaches(double wavelengthNm) {
    return wavelengthNm >= firstNm() - 1 && wavelengthNm <= lastNm() + 1;
  }

  public double distanceToNearestNm(double wavelengthNm) {
    return Arrays.stream(nm).map(band -> Math.abs(band - wavelengthNm)).min().orElseThrow();
  }

  /**
   * One weight for each of the cube's channels, such that the weighted channels sum to the weighted
   * values of the spectrum at the given wavelengths. The end bands are repeated outwards.
   */
  public double[] fold(double[] wavelengthsNm, double[] weights) {
    double[] folded = new double[channelCount];
    for (int i = 0; i < weights.length; i++) {
      double at = Math.max(firstNm(), Math.min(lastNm(), wavelengthsNm[i]));
      int found = Arrays.binarySearch(nm, at);
      if (found >= 0) {
        folded[bands[found]] += weights[i];
      } else {
        int above = -found - 1;
        double share = (at - nm[above - 1]) / (nm[above] - nm[above - 1]);
        folded[bands[above]] += share * weights[i];
        folded[bands[above - 1]] += (1 - share) * weights[i];
      }
    }
    return folded;
  }

  /** For messages, such as "41 bands of 380-780 nm". */
  public static String describe(double[] wavelengthsNm) {
    return "%s bands of %s-%s nm"
        .formatted(
            wavelengthsNm.length,
            Numbers.format(Arrays.stream(wavelengthsNm).min().orElseThrow(), 5),
            Numbers.format(Arrays.stream(wavelengthsNm).max().orElseThrow(), 5));
  }
}
