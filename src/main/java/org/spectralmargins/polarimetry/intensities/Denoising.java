package org.spectralmargins.polarimetry.intensities;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Median;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Scratch;
import org.spectralmargins.image.SparseSample;
import org.spectralmargins.polarimetry.Symptoms;

/**
 * Replaces each pixel by a weighted mean of those around it. All frames share the weights, so the
 * matrix is a mean of matrices, and no polarization is made up.
 */
public final class Denoising implements BlockReader {
  private static final int SAMPLED_RUNS = 128;

  /** The median distance between two normal numbers, in standard deviations. */
  private static final double MEDIAN_STEP = 0.954;

  private final Cube frames;
  private final BlockReader source;
  private final double sigmaPx;
  private final int radius;
  private final float[] gains;
  private final Scratch samples = new Scratch();
  private final Scratch results = new Scratch();

  private Denoising(Cube frames, double sigmaPx, float[] gains) {
    this.frames = frames;
    this.source = frames.reader();
    this.sigmaPx = sigmaPx;
    this.radius = (int) Math.ceil(2 * sigmaPx);
    this.gains = gains;
  }

  /**
   * Invalid pixels stay so, and take no part.
   *
   * @param keepsEdges whether a neighbour counts less, the more its frames differ beyond the noise
   */
  public static Cube of(Cube frames, double sigmaPx, boolean keepsEdges) {
    float[] gains = keepsEdges ? inverseNoise(frames) : new float[frames.channelCount()];
    return new Cube(
        frames.width(),
        frames.height(),
        frames.metadata(),
        Cube.Access.BY_PIXEL,
        () -> new Denoising(frames, sigmaPx, gains));
  }

  /** Factors after which the differences of two like pixels have a sum of squares of 1. */
  private static float[] inverseNoise(Cube frames) {
    SparseSample sample = new SparseSample(frames, SAMPLED_RUNS);
    float[] gains = new float[frames.channelCount()];
    for (int c = 0; c < gains.length; c++) {
      float[] v = sample.planes()[c];
      // Shot noise is larger on the specimen than on its holder.
      float lit = (float) Symptoms.HOLDER * sample.quantile(c, 0.98);
      // A second difference leaves out the slope, and has the noise of sqrt(3) first ones.
      double step =
          Median.of(
                  IntStream.range(2, v.length)
                      .filter(i -> v[i] >= lit)
                      .mapToDouble(i -> Math.abs(v[i] - 2 * v[i - 1] + v[i - 2]) / Math.sqrt(3))
                      .filter(Double::isFinite))
              .orElse(0);
      double noise = Math.max(step / MEDIAN_STEP, 1e-6 * Math.abs(lit) + Float.MIN_NORMAL);
      gains[c] = (float) (1 / (noise * Math.sqrt(2.0 * gains.length)));
    }
    return gains;
  }

  @Override
  public void read(Region region, int first, float[][] planes) {
    Region around = region.grow(radius).intersect(frames.bounds());
    float[][] in = samples.planes(gains.length, around.area());
    source.read(around, 0, in);
    float[][] sums = results.planes(gains.length + 2, region.width());
    float[] total = sums[gains.length];
    for (int y = region.y(); y < region.bottom(); y++) {
      for (float[] sum : sums) {
        Arrays.fill(sum, 0);
      }
      for (int row = Math.max(around.y(), y - radius);
          row <= y + radius && row < around.bottom();
          row++) {
        for (int right = -radius; right <= radius; right++) {
          int from = Math.max(region.x(), around.x() - right);
          int to = Math.min(region.right(), around.right() - right);
          double distance = ((row - y) * (row - y) + right * right) / (2 * sigmaPx * sigmaPx);
          add(
              in,
              around.index(region.x(), y),
              around.index(region.x() + right, row),
              from - region.x(),
              to - region.x(),
              distance,
              sums);
        }
      }
      for (int c = 0; c < planes.length; c++) {
        for (int x = 0, at = region.index(region.x(), y); x < region.width(); x++) {
          planes[c][at + x] = sums[first + c][x] / total[x];
        }
      }
    }
  }

  /** Adds one neighbour of each pixel in a stretch of a row. */
  private void add(
      float[][] in, int own, int other, int from, int to, double distance, float[][] sums) {
    float[] total = sums[gains.length];
    float[] weights = sums[gains.length + 1];
    Arrays.fill(weights, 0);
    for (int c = 0; c < gains.length; c++) {
      float[] frame = in[c];
      for (int x = from; x < to; x++) {
        float difference = (frame[other + x] - frame[own + x]) * gains[c];
        weights[x] += difference * difference;
      }
    }
    for (int x = from; x < to; x++) {
      float unlike = weights[x];
      weights[x] = unlike < 100 ? (float) Math.exp(-distance - Math.max(0, unlike - 1)) : 0;
      total[x] += weights[x];
    }
    for (int c = 0; c < gains.length; c++) {
      float[] frame = in[c];
      float[] sum = sums[c];
      for (int x = from; x < to; x++) {
        sum[x] += weights[x] > 0 ? weights[x] * frame[other + x] : 0;
      }
    }
  }
}
