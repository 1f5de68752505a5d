package org.spectralmargins.spectral;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Scratch;
import org.spectralmargins.image.Workers;

/** The mean and standard deviation of each band within each class of pixels, ignoring NaN. */
public final class MeanSpectra {
  private final double[][] counts;
  private final double[][] sums;
  private final double[][] squares;

  private MeanSpectra(int classes, int bands) {
    counts = new double[classes][bands];
    sums = new double[classes][bands];
    squares = new double[classes][bands];
  }

  /**
   * Measures a cube's values.
   *
   * @param labels gives each pixel of a region its class, counted from 1, or 0 for none
   */
  public static MeanSpectra of(
      Cube cube, int classes, Function<Region, int[]> labels, Progress.Task progress) {
    Cube values = cube.values();
    List<Region> strips = cube.bounds().strips(Math.max(256, (1 << 21) / cube.channelCount()));
    MeanSpectra total = new MeanSpectra(classes, cube.channelCount());
    Workers.forEach(
        strips.size(),
        progress,
        () -> {
          BlockReader reader = values.reader();
          Scratch scratch = new Scratch();
          return job -> {
            Region strip = strips.get(job);
            int[] classOf = labels.apply(strip);
            if (Arrays.stream(classOf).anyMatch(label -> label > 0)) {
              float[][] planes = scratch.planes(cube.channelCount(), strip.area());
              reader.read(strip, 0, planes);
              for (int band = 0; band < planes.length; band++) {
                total.add(band, planes[band], classOf);
              }
            }
          };
        });
    return total;
  }

  /** Measures all of a cube's pixels as one class. */
  public static MeanSpectra ofAll(Cube cube, Progress.Task progress) {
    Function<Region, int[]> everywhere =
        strip -> {
          int[] all = new int[strip.area()];
          Arrays.fill(all, 1);
          return all;
        };
    return of(cube, 1, everywhere, progress);
  }

  private void add(int band, float[] samples, int[] classOf) {
    for (int i = 0; i < classOf.length; ) {
      int label = classOf[i];
      double count = 0;
      double sum = 0;
      double square = 0;
      for (; i < classOf.length && classOf[i] == label; i++) {
        if (Float.isFinite(samples[i])) {
          count++;
          sum += samples[i];
          square += (double) samples[i] * samples[i];
        }
      }
      if (label > 0) {
        addRun(label - 1, band, count, sum, square);
      }
    }
  }

  private synchronized void addRun(int index, int band, double count, double sum, double square) {
    counts[index][band] += count;
    sums[index][band] += sum;
    squares[index][band] += square;
  }

  /** How many finite samples a class has in a band. */
  public long count(int index, int band) {
    return (long) counts[index][band];
  }

  /** For a class counted from 0. NaN if it has no pixels. */
  public double mean(int index, int band) {
    return sums[index][band] / counts[index][band];
  }

  /** A class's {@link #mean} in every band. */
  public double[] means(int index) {
    return IntStream.range(0, sums[index].length).mapToDouble(band -> mean(index, band)).toArray();
  }

  /** The sample standard deviation, as ImageJ measures it. */
  public double deviation(int index, int band) {
    double spread = squares[index][band] - sums[index][band] * mean(index, band);
    return Math.sqrt(Math.max(0, spread) / (counts[index][band] - 1));
  }
}
