package org.spectralmargins.microscope.acquire;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Blocks;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.microscope.Histogram;
import org.spectralmargins.microscope.Microscope;
import org.spectralmargins.microscope.Rig;

/** Takes cubes into memory. */
public final class Exposures {
  private static final double LEAST_LEVEL = 0.55;
  private static final double TARGET_LEVEL = 0.75;
  private static final double MOST_LEVEL = 0.9;
  private static final double LONGEST_MS = 2000;
  private static final int MOST_ATTEMPTS = 12;

  private Exposures() {}

  /** The mean of some exposures of each band, in rising order. */
  public static List<short[]> take(Rig rig, int[] bands, int repeats, String task) {
    // A selector goes through the bands once, and repeats each where it stands.
    int together = rig.has(Microscope.Part.BANDS) ? 1 : bands.length;
    List<short[]> frames = new ArrayList<>();
    for (int first = 0; first < bands.length; first += together) {
      rig.report(task, (double) first / bands.length);
      int[] group = Arrays.copyOfRange(bands, first, first + together);
      if (repeats == 1) {
        rig.capture(group, () -> {}, (index, frame) -> frames.add(frame));
      } else {
        frames.addAll(mean(rig, group, repeats));
      }
    }
    return frames;
  }

  /** Frames as a cube that states its exposure and the camera's ceiling. */
  public static Cube cube(Rig rig, Metadata metadata, List<short[]> frames) {
    Region all = rig.camera().bounds();
    BlockReader reader =
        (region, first, planes) -> {
          for (int i = 0; i < planes.length; i++) {
            short[] frame = frames.get(first + i);
            for (int y = region.y(); y < region.bottom(); y++) {
              widen(
                  frame,
                  all.index(region.x(), y),
                  planes[i],
                  region.index(region.x(), y),
                  region.width());
            }
          }
        };
    return new Cube(
        all.width(),
        all.height(),
        metadata
            .withExposureMs(rig.exposureMs())
            .withEncoding(metadata.encoding().withSaturation(rig.camera().saturation())),
        Cube.Access.BY_CHANNEL,
        () -> reader);
  }

  /** How many samples are at the camera's limit. */
  public static long saturated(Cube counts) {
    LongAdder total = new LongAdder();
    double level = counts.metadata().encoding().saturationLevel();
    Blocks.forEach(
        counts,
        Progress.Task.NONE,
        () ->
            (region, first, planes) -> {
              for (float[] plane : planes) {
                total.add(IntStream.range(0, region.area()).filter(i -> plane[i] >= level).count());
              }
            });
    return total.sum();
  }

  /** Sets the exposure at which the brightest band fills most of the range, but never all. */
  public static void adjust(Rig rig, int[] bands) {
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      rig.report("Setting the exposure", (double) attempt / MOST_ATTEMPTS);
      double[] levels = new double[bands.length];
      rig.capture(
          bands, () -> {}, (index, frame) -> levels[index] = new Histogram(frame).brightest());
      // A clipped frame may have shown the ceiling just now.
      double level = Arrays.stream(levels).max().orElseThrow() / rig.camera().saturation();
      double exposureMs = rig.exposureMs();
      if (level >= LEAST_LEVEL && level <= MOST_LEVEL) {
        return;
      }
      if (level < LEAST_LEVEL && exposureMs >= LONGEST_MS) {
        throw new WorkFailedException(
            "Blank glass is still dim at an exposure of %s ms; check the lamp, or give \"exposure\"."
                .formatted(Numbers.format(exposureMs)));
      }
      double factor = level >= 1 ? 0.3 : Math.min(16, TARGET_LEVEL / level);
      rig.setExposureMs(Numbers.round(Math.min(LONGEST_MS, exposureMs * factor), 3));
    }
    throw new WorkFailedException(
        "The brightness does not follow the exposure; give \"exposure\".");
  }

  private static void widen(short[] counts, int from, float[] samples, int to, int count) {
    for (int i = 0; i < count; i++) {
      samples[to + i] = counts[from + i] & 0xffff;
    }
  }

  /** A sample that saturated once stays saturated, since its mean would be too low. */
  private static List<short[]> mean(Rig rig, int[] bands, int repeats) {
    float[][] sums = new float[bands.length][rig.camera().bounds().area()];
    for (int repeat = 0; repeat < repeats; repeat++) {
      rig.capture(
          bands,
          () -> {},
          (index, frame) -> {
            int saturation = rig.camera().saturation();
            for (int i = 0; i < frame.length; i++) {
              int count = frame[i] & 0xffff;
              sums[index][i] += count >= saturation ? Float.POSITIVE_INFINITY : count;
            }
          });
    }
    int saturation = rig.camera().saturation();
    List<short[]> means = new ArrayList<>();
    for (float[] sum : sums) {
      short[] mean = new short[sum.length];
      for (int i = 0; i < mean.length; i++) {
        mean[i] = (short) Math.min(saturation, Math.round(sum[i] / repeats));
      }
      means.add(mean);
    }
    return means;
  }
}
