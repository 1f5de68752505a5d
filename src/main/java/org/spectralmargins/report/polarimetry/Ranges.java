package org.spectralmargins.report.polarimetry;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chooses the ends of colour bars: the published ones where they hold the data, else wider. */
final class Ranges {
  private static final double PUBLISHED_RETARDANCE_DEG = 50;
  private static final double PUBLISHED_ELEMENT = 0.1;
  private static final String DEGREE = "\u00b0";

  /** Noise on a holder may pass any end, and is no reason to flatten the specimen. */
  private static final double MOST_BEYOND = 0.1;

  private Ranges() {}

  /**
   * One scale for a map at all of its wavelengths.
   *
   * @param retardanceMaxDeg null to follow the data
   */
  static ColorScale ofMap(String name, List<float[]> planes, @Nullable Double retardanceMaxDeg) {
    String unit = name.endsWith("_deg") ? DEGREE : "";
    if (name.endsWith("azimuth_deg") || name.endsWith("axis_deg")) {
      return ColorScale.azimuth(unit).upTo(name.endsWith("axis_deg") ? 90 : 180);
    }
    if (name.endsWith("realizable")) {
      return ColorScale.sequential(0, 1, unit);
    }
    double[] sorted = sorted(planes);
    double low = quantile(sorted, 0.01);
    double high = quantile(sorted, 0.99);
    if (name.endsWith("retardance_deg")) {
      boolean fits = quantile(sorted, 1 - MOST_BEYOND) <= PUBLISHED_RETARDANCE_DEG;
      double top = fits ? PUBLISHED_RETARDANCE_DEG : 10 * Math.ceil(high / 10 - 1e-3);
      return ColorScale.sequential(0, Objects.requireNonNullElse(retardanceMaxDeg, top), unit);
    }
    if (name.endsWith("optical_rotation_deg") || name.endsWith("circular_dichroism")) {
      return ColorScale.signed(roundUp(Math.max(-low, high)), unit);
    }
    // Ends that three digits state exactly, about a tenth of the range apart.
    double least = Math.max(1e-3, Math.max(Math.abs(low), Math.abs(high)) / 50);
    double step = 2 * Math.pow(10, Math.ceil(Math.log10(Math.max(least, (high - low) / 40))));
    double bottom = Math.floor(low / step) * step;
    return ColorScale.sequential(
        bottom, Math.max(bottom + step, Math.ceil(high / step) * step), unit);
  }

  static ColorScale intensity(float[] m00) {
    return ColorScale.intensity(roundUp(quantile(sorted(List.of(m00)), 0.999)));
  }

  static ColorScale diagonal(List<float[]> elements) {
    boolean isSigned =
        elements.stream().anyMatch(m -> quantile(sorted(List.of(m)), MOST_BEYOND) < -0.02);
    return isSigned ? ColorScale.signed(1, "") : ColorScale.sequential(0, 1, "");
  }

  /** {@code range} is null to follow the data. */
  static ColorScale offDiagonal(List<float[]> elements, @Nullable Double range) {
    double wanted = PUBLISHED_ELEMENT;
    for (float[] element : elements) {
      double[] sorted = sorted(List.of(element));
      if (reach(sorted, MOST_BEYOND / 2) > PUBLISHED_ELEMENT) {
        wanted = Math.max(wanted, Math.min(1, roundUp(reach(sorted, 0.01))));
      }
    }
    return ColorScale.signed(Objects.requireNonNullElse(range, wanted), "");
  }

  private static double reach(double[] sorted, double tail) {
    return Math.max(-quantile(sorted, tail), quantile(sorted, 1 - tail));
  }

  private static double[] sorted(List<float[]> planes) {
    return planes.stream()
        .flatMapToDouble(plane -> IntStream.range(0, plane.length).mapToDouble(i -> plane[i]))
        .filter(Double::isFinite)
        .sorted()
        .toArray();
  }

  private static double quantile(double[] sorted, double share) {
    return sorted.length == 0 ? 0 : sorted[(int) Math.round(share * (sorted.length - 1))];
  }

  /** The next number of two digits, the last of them even, so that its half is short too. */
  private static double roundUp(double value) {
    double step = 2 * Math.pow(10, Math.floor(Math.log10(value)) - 1);
    return value > 0 ? Math.ceil(value / step) * step : 1;
  }
}
