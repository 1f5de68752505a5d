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
import org.spectralmargins.microscope.Microscope;
import org.spectralmargins.microscope.Rig;

/** Takes cubes into memory. */
public final class Exposures {
  private static final double LEAST_LEVEL = 0.55;
  private static final double TARGET_LEVEL = 0.75;
  private static final double MOST_LEVEL = 0.9;
  private static final double LONGEST_MS = 2000;
  private static final int MOST_ATTEMPTS = 12;

  /** The share of a frame that may be hot pixels. */
  private static final double HOT = 1e-4;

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

  /** Frames as a cube that states its exposure. */
  public static Cube cube(Rig rig, Metadata metadata, List<short[]> frames) {
    Region all = rig.camera().bounds();
    BlockReader reader =
        (region, first, planes) -> {
          for (int i = 0; i < planes.length; i++) {
            short[] frame = frames.get(first + i);
            for (int y = region.y(), to = 0; y < region.bottom(); y++) {
              for (int from = all.index(region.x(), y), end = to + region.width(); to < end; ) {
                planes[i][to++] = frame[from++] & 0xffff;
              }
            }
          }
        };
    return new Cube(
        all.width(),
        all.height(),
        metadata.withExposureMs(rig.exposureMs()),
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
      rig.capture(bands, () -> {}, (index, frame) -> levels[index] = brightest(frame));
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

  private static int brightest(short[] frame) {
    int[] histogram = new int[1 << Short.SIZE];
    for (short count : frame) {
      histogram[count & 0xffff]++;
    }
    int level = histogram.length - 1;
    for (int above = histogram[level]; above <= HOT * frame.length; above += histogram[level]) {
      level--;
    }
    return level;
  }

  /** A sample that saturated once stays saturated, since its mean would be too low. */
  private static List<short[]> mean(Rig rig, int[] bands, int repeats) {
    int saturation = rig.camera().saturation();
    float[][] sums = new float[bands.length][rig.camera().bounds().area()];
    for (int repeat = 0; repeat < repeats; repeat++) {
      rig.capture(
          bands,
          () -> {},
          (index, frame) -> {
            for (int i = 0; i < frame.length; i++) {
              int count = frame[i] & 0xffff;
              sums[index][i] += count >= saturation ? Float.POSITIVE_INFINITY : count;
            }
          });
    }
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
