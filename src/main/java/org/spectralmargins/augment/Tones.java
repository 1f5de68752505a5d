package org.spectralmargins.augment;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.spectralmargins.image.Metadata;

/** The operations that change each sample by its own value and band alone. */
final class Tones {
  private static final double CONTRAST_POLE = 1.0157;
  private static final double PIVOT_NM = 600;

  /** Bands of unknown wavelength are tilted as if they spanned this much. */
  private static final double NOMINAL_SPAN_NM = 250;

  private static final int TOP_LEVEL = 255;

  private Tones() {}

  static Step of(Change change, Metadata bands, ImageSample sample) {
    double amount = change.amount();
    int count = bands.channels().size();
    SplittableRandom random = change.random();
    return switch (change.operation()) {
      case BRIGHTNESS -> all(count, Ramp.of(1, amount * sample.maximum()));
      case CONTRAST ->
          all(count, Ramp.about(0.5, CONTRAST_POLE * amount / (CONTRAST_POLE + 1 - amount)));
      case SPECTRAL_NOISE -> {
        double most = amount * sample.maximum();
        yield Ramps.of(count, band -> Ramp.of(1, most * random.nextDouble(-1, 1)));
      }
      case SPECTRAL_SHIFT -> {
        double[] nm = fromPivotNm(bands);
        yield Ramps.of(count, band -> Ramp.of(1 + amount * nm[band] / 1000, 0));
      }
      case ZEROING -> {
        int zeroed = Math.min(count - 1, (int) Math.ceil(amount));
        List<Integer> chosen = random.ints(0, count).distinct().limit(zeroed).boxed().toList();
        yield Ramps.of(count, band -> chosen.contains(band) ? Ramp.of(0, 0) : Ramp.UNCHANGED);
      }
      case RGB_BRIGHTNESS -> all(count, Ramp.of(amount, 0));
      case RGB_CONTRAST -> all(count, Ramp.about(meanGrey(sample.changed()), amount));
      case RGB_AUTOCONTRAST -> {
        float[][] planes = sample.changed();
        yield Ramps.of(count, band -> stretch(planes[band], amount));
      }
      case RGB_POSTERIZE -> byLevel(band -> level -> level & (-1 << Math.round(amount)));
      case RGB_SOLARIZE ->
          byLevel(band -> level -> level > (1 - amount) * TOP_LEVEL ? TOP_LEVEL - level : level);
      case RGB_EQUALIZE -> {
        float[][] planes = sample.changed();
        yield byLevel(band -> equalizer(planes[band], amount));
      }
      default -> throw new IllegalArgumentException(change + " looks at other samples");
    };
  }

  private static Ramps all(int count, Ramp ramp) {
    return Ramps.of(count, band -> ramp);
  }

  private static double[] fromPivotNm(Metadata bands) {
    double[] nm = bands.wavelengthsNm();
    boolean known = bands.hasWavelengths();
    Arrays.setAll(
        nm, b -> known ? nm[b] - PIVOT_NM : ((b + 0.5) / nm.length - 0.5) * NOMINAL_SPAN_NM);
    return nm;
  }

  private static double meanGrey(float[][] rgb) {
    return IntStream.range(0, rgb[0].length)
        .mapToDouble(i -> Saturation.grey(rgb, i))
        .average()
        .orElseThrow();
  }

  private static Ramp stretch(float[] plane, double share) {
    var range = IntStream.range(0, plane.length).mapToDouble(i -> plane[i]).summaryStatistics();
    double span = range.getMax() - range.getMin();
    return span > 0
        ? Ramp.of(1 - share + share / span, -share * range.getMin() / span)
        : Ramp.UNCHANGED;
  }

  private static IntUnaryOperator equalizer(float[] plane, double share) {
    int[] upTo = new int[TOP_LEVEL + 1];
    for (float value : plane) {
      upTo[level(value)]++;
    }
    Arrays.parallelPrefix(upTo, Integer::sum);
    return level ->
        (int) Math.round((1 - share) * level + share * TOP_LEVEL * upTo[level] / plane.length);
  }

  /** Maps the 8-bit levels of each colour of a picture. */
  private static Step byLevel(IntFunction<IntUnaryOperator> curves) {
    int[][] tables = new int[3][];
    Arrays.setAll(
        tables, band -> IntStream.rangeClosed(0, TOP_LEVEL).map(curves.apply(band)).toArray());
    return (band, plane, width, height) -> {
      for (int i = 0; i < width * height; i++) {
        plane[i] = (float) tables[band][level(plane[i])] / TOP_LEVEL;
      }
    };
  }

  private static int level(float value) {
    return Math.round(Ramp.clip(value) * TOP_LEVEL);
  }
}
