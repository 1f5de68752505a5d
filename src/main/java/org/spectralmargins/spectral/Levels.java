package org.spectralmargins.spectral;

import java.util.Optional;
import java.util.stream.IntStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.SparseSample;

/** Tells transmittance, where blank glass is 1, from a camera's counts. */
public final class Levels {
  /** Noise lifts transmittance a little over 1, but never a tenth of an image over this. */
  private static final double MOST_TRANSMITTANCE = 2;

  private static final int SAMPLED_BANDS = 7;

  private Levels() {}

  public static boolean areCounts(Cube cube) {
    int[] usable = cube.metadata().usableChannels();
    if (usable.length == 0) {
      throw new BadInputException(cube.name() + " flags every band as bad.");
    }
    int count = Math.min(usable.length, SAMPLED_BANDS);
    int[] some =
        IntStream.range(0, count)
            .map(i -> usable[(2 * i + 1) * usable.length / (2 * count)])
            .toArray();
    return cube.metadata().quantity().isEmpty()
        && new SparseSample(cube.values().select(some), 16)
                .typical(IntStream.range(0, count).toArray(), 0.9)
            > MOST_TRANSMITTANCE;
  }

  /** What to tell the user if {@link #relativeToWhite} has to guess the white. */
  public static Optional<String> noteOnCounts(Cube cube) {
    return areCounts(cube)
        ? Optional.of(
            cube.name() + " holds uncalibrated counts, so its brightest areas are taken as white.")
        : Optional.empty();
  }

  /** Transmittance as it is. Counts are divided, band by band, by their own brightest areas. */
  public static Cube relativeToWhite(Cube cube) {
    Cube values = cube.values();
    if (!areCounts(cube)) {
      return values;
    }
    SparseSample sample = new SparseSample(values, 256);
    double[] whites =
        IntStream.range(0, cube.channelCount())
            .mapToDouble(band -> sample.quantile(band, 0.99))
            .toArray();
    return values.divided(values.metadata().withEncoding(Encoding.FLOAT), band -> whites[band]);
  }

  /** Each channel from its 1st percentile at 0 to its 99th at 1, for the eye. */
  public static Cube stretched(Cube cube) {
    SparseSample sample = new SparseSample(cube, 128);
    double[] lows =
        IntStream.range(0, cube.channelCount())
            .mapToDouble(c -> sample.quantile(c, 0.01))
            .toArray();
    double[] spans =
        IntStream.range(0, cube.channelCount())
            .mapToDouble(c -> Math.max(Float.MIN_NORMAL, sample.quantile(c, 0.99) - lows[c]))
            .toArray();
    return cube.map(
        cube.metadata(),
        (channel, samples, count) -> {
          for (int i = 0; i < count; i++) {
            samples[i] = (float) ((samples[i] - lows[channel]) / spans[channel]);
          }
        });
  }

  /** A cube's values, with NaN where the camera saturated. */
  public static Cube withoutSaturated(Cube cube) {
    Cube values = cube.values();
    float level = (float) values.metadata().encoding().saturationLevel();
    return values.map(
        values.metadata().withEncoding(Encoding.FLOAT),
        (band, samples, count) -> {
          for (int i = 0; i < count; i++) {
            if (samples[i] >= level) {
              samples[i] = Float.NaN;
            }
          }
        });
  }

  /**
   * Limited to between 0 and 1, by sums that vectorise far better than min and max. NaN stays NaN.
   */
  public static Cube clipped(Cube values) {
    return values.map(
        values.metadata(),
        (band, samples, count) -> {
          for (int i = 0; i < count; i++) {
            samples[i] = 0.5f * (Math.abs(samples[i]) - Math.abs(samples[i] - 1) + 1);
          }
        });
  }
}
