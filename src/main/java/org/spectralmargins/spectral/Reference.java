package org.spectralmargins.spectral;

import java.util.Arrays;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Workers;

/** Stretches a white or dark reference over the cube that it is to calibrate. */
final class Reference {
  private static final double WAVELENGTH_TOLERANCE_NM = 1;

  private static final double EXPOSURE_TOLERANCE = 0.005;

  private Reference() {}

  /**
   * The reference's values at the size of {@code raw}. It may be a cube of that size, push-broom
   * lines of that width (which are averaged), or one spectrum.
   */
  static Cube fit(Cube reference, Cube raw, float saturation) {
    boolean isSpectrum = reference.width() == 1;
    if (reference.channelCount() != raw.channelCount()
        || (reference.width() != raw.width() && !isSpectrum)) {
      throw new BadInputException(
          "The reference %s is %s, which does not fit %s (%s): it needs the same bands, and the same width unless it is one spectrum."
              .formatted(reference.name(), reference.shape(), raw.name(), raw.shape()));
    }
    requireSameWavelengths(reference, raw);
    requireSameExposure(reference, raw);
    Cube values = reference.values();
    if (values.width() == raw.width() && values.height() == raw.height()) {
      return values;
    }
    float[][] line = meanLine(values, saturation);
    BlockReader repeated =
        (region, first, planes) -> {
          for (int i = 0; i < planes.length; i++) {
            float[] band = line[first + i];
            for (int at = 0; at < region.area(); at += region.width()) {
              if (isSpectrum) {
                Arrays.fill(planes[i], at, at + region.width(), band[0]);
              } else {
                System.arraycopy(band, region.x(), planes[i], at, region.width());
              }
            }
          }
        };
    return new Cube(
        raw.width(), raw.height(), values.metadata(), Cube.Access.BY_CHANNEL, () -> repeated);
  }

  private static void requireSameExposure(Cube reference, Cube raw) {
    double given = reference.metadata().exposureMs();
    double wanted = raw.metadata().exposureMs();
    if (Math.abs(given / wanted - 1) > EXPOSURE_TOLERANCE) {
      throw new BadInputException(
          "The reference %s was exposed for %s ms, but %s for %s ms."
              .formatted(
                  reference.name(), Numbers.format(given), raw.name(), Numbers.format(wanted)));
    }
  }

  private static void requireSameWavelengths(Cube reference, Cube raw) {
    double[] given = reference.metadata().wavelengthsNm();
    double[] wanted = raw.metadata().wavelengthsNm();
    for (int band = 0; band < given.length; band++) {
      if (Math.abs(given[band] - wanted[band]) > WAVELENGTH_TOLERANCE_NM) {
        throw new BadInputException(
            "The reference %s was taken at other wavelengths than %s: band %s is %s nm, not %s nm."
                .formatted(
                    reference.name(),
                    raw.name(),
                    band + 1,
                    Numbers.format(given[band]),
                    Numbers.format(wanted[band])));
      }
    }
  }

  /** A sample that saturated in any line stays saturated, since its mean would be too low. */
  private static float[][] meanLine(Cube lines, float saturation) {
    int width = lines.width();
    float[][] mean = new float[lines.channelCount()][width];
    Workers.forEach(
        mean.length,
        Progress.Task.NONE,
        () ->
            band -> {
              BlockReader reader = lines.reader();
              float[][] line = new float[1][width];
              double[] sums = new double[width];
              int[] counts = new int[width];
              for (int y = 0; y < lines.height(); y++) {
                reader.read(new Region(0, y, width, 1), band, line);
                for (int x = 0; x < width; x++) {
                  if (!Float.isNaN(line[0][x])) {
                    sums[x] += line[0][x] >= saturation ? Double.POSITIVE_INFINITY : line[0][x];
                    counts[x]++;
                  }
                }
              }
              for (int x = 0; x < width; x++) {
                mean[band][x] = (float) Math.min(saturation, sums[x] / counts[x]);
              }
            });
    return mean;
  }
}
