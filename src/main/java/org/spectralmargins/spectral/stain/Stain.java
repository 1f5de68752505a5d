package org.spectralmargins.spectral.stain;

import java.util.List;

/**
 * What absorbs light in a stained section, as sums of Gaussians.
 *
 * <p>The dyes are fitted to the on-slide spectra of Takeyama and others (Color and Imaging
 * Conference 29, 2021) without their baseline, and haemoglobin to Prahl's table of the oxygenated
 * form.
 */
public enum Stain {
  HEMATOXYLIN(new Peak(549.0, 51.7, 0.722), new Peak(602.8, 33.6, 0.498)),
  EOSIN(new Peak(446.5, 95.1, 0.097), new Peak(520.6, 28.1, 0.442), new Peak(537.0, 11.9, 0.557)),
  HAEMOGLOBIN(
      new Peak(400.6, 80.5, 0.085),
      new Peak(409.5, 20.2, 0.369),
      new Peak(416.4, 8.4, 0.561),
      new Peak(542.3, 13.0, 0.082),
      new Peak(576.1, 8.4, 0.092));

  private record Peak(double centreNm, double sigmaNm, double height) {}

  @SuppressWarnings("ImmutableEnumChecker") // List.of cannot change.
  private final List<Peak> peaks;

  Stain(Peak... peaks) {
    this.peaks = List.of(peaks);
  }

  /** Relative absorbance: about 1 at the highest peak. */
  public double absorbance(double wavelengthNm) {
    double sum = 0;
    for (Peak peak : peaks) {
      double sigmas = (wavelengthNm - peak.centreNm()) / peak.sigmaNm();
      sum += peak.height() * StrictMath.exp(-0.5 * sigmas * sigmas);
    }
    return sum;
  }
}
