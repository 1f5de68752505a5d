package org.spectralmargins.spectral.explore;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealVector;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.PixelOperator;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.image.Workers;

/**
 * Spectra that a cube's pixels cluster round, by Lloyd's method from the best of several starts.
 *
 * @param fitted the usable bands of the cube that they were found in
 * @param centres from the most common down
 * @param shares of the fitted pixels that are nearest to each
 */
public record KMeans(Metadata fitted, double[][] centres, double[] shares) {
  private static final int STARTS = 6;
  private static final int START_PIXELS = 2048;
  private static final int MOST_ROUNDS = 300;

  /** It has settled once a round takes less than this share off the sum of squares. */
  private static final double SETTLED = 1e-4;

  private record Round(double[][] centres, int[] counts, double squares) {}

  public static KMeans of(Cube cube, int clusters, long seed) {
    Cube usable = Bands.usable(cube);
    SpectralSample all = SpectralSample.of(usable);
    Random random = new Random(seed);
    SpectralSample few =
        all.only(random.ints(Math.max(START_PIXELS, 32 * clusters), 0, all.size()).toArray());
    Round[] starts = new Round[STARTS];
    Workers.forEach(
        STARTS,
        Progress.Task.NONE,
        () ->
            i ->
                starts[i] =
                    settle(few, spreadOut(few, clusters, new SplittableRandom(STARTS * seed + i))));
    Round best =
        settle(
            all,
            Collections.min(List.of(starts), Comparator.comparingDouble(Round::squares)).centres);
    List<Integer> order =
        IntStream.range(0, clusters)
            .boxed()
            .sorted(Comparator.comparingInt(k -> -best.counts[k]))
            .toList();
    return new KMeans(
        usable.metadata(),
        order.stream().map(k -> best.centres[k]).toArray(double[][]::new),
        order.stream().mapToDouble(k -> (double) best.counts[k] / all.size()).toArray());
  }

  /** The nearest centre of each pixel, counted from 1, lazily; 0 where a band is missing. */
  public Cube apply(Cube cube) {
    Metadata metadata =
        Bands.result(cube, "clusters of " + fitted.stem(), List.of(Channel.named("cluster")));
    return nearest(Bands.usableLike(cube, fitted), centres)
        .select(0)
        .withMetadata(metadata.withEncoding(Encoding.of(SampleType.UINT8)));
  }

  /** The nearest centre, and its squared distance less the pixel's own from their mean. */
  private static Cube nearest(Cube usable, double[][] centres) {
    // About their mean, floats keep the digits that tell the centres apart.
    RealVector middle =
        Arrays.stream(centres)
            .map(MatrixUtils::createRealVector)
            .reduce(RealVector::add)
            .orElseThrow()
            .mapDivide(centres.length);
    List<RealVector> apart =
        Arrays.stream(centres)
            .map(centre -> MatrixUtils.createRealVector(centre).subtract(middle))
            .toList();
    double[] rests =
        apart.stream()
            .mapToDouble(each -> each.dotProduct(each) + 2 * each.dotProduct(middle))
            .toArray();
    PixelOperator.Kernel least =
        (in, out, count) -> {
          Arrays.fill(out[0], 0, count, 0);
          Arrays.fill(out[1], 0, count, Float.POSITIVE_INFINITY);
          for (int k = 0; k < in.length; k++) {
            keepLeast(in[k], (float) rests[k], k + 1, out[0], out[1], count);
          }
        };
    Cube products =
        Bands.sums(
            usable,
            apart.stream().map(each -> each.mapMultiply(-2).toArray()).toArray(double[][]::new));
    return PixelOperator.apply(
        products, usable.metadata().derive(Channel.allNumbered(2)), () -> least);
  }

  private static void keepLeast(
      float[] products, float rest, int label, float[] labels, float[] least, int count) {
    for (int i = 0; i < count; i++) {
      if (products[i] + rest < least[i]) {
        least[i] = products[i] + rest;
        labels[i] = label;
      }
    }
  }

  /**
   * As k-means++ does: each centre is drawn in proportion to its squared distance from the others.
   */
  private static double[][] spreadOut(
      SpectralSample sample, int clusters, SplittableRandom random) {
    double[][] centres = new double[clusters][];
    double[] squares = new double[sample.size()];
    Arrays.fill(squares, Float.MAX_VALUE);
    for (int k = 0; k < clusters; k++) {
      double left = random.nextDouble() * Arrays.stream(squares).sum();
      int chosen = 0;
      while (chosen < squares.length - 1 && (left -= squares[chosen]) > 0) {
        chosen++;
      }
      centres[k] = sample.pixel(chosen);
      double[] own = new double[squares.length];
      for (int band = 0; band < centres[k].length; band++) {
        for (int i = 0; i < own.length; i++) {
          double difference = sample.bands()[band][i] - centres[k][band];
          own[i] += difference * difference;
        }
      }
      Arrays.setAll(squares, i -> Math.min(squares[i], own[i]));
    }
    return centres;
  }

  private static Round settle(SpectralSample sample, double[][] first) {
    double[] mean = sample.mean();
    double total = 0;
    for (int band = 0; band < mean.length; band++) {
      for (float value : sample.bands()[band]) {
        total += (value - mean[band]) * (value - mean[band]);
      }
    }
    Round last = new Round(first, new int[0], Double.POSITIVE_INFINITY);
    for (int round = 0; round < MOST_ROUNDS; round++) {
      Round next = improve(sample, last.centres, mean, total);
      if (last.squares - next.squares <= SETTLED * next.squares) {
        return next;
      }
      last = next;
    }
    return last;
  }

  /** The sum of squares within the clusters is the total less that between them. */
  private static Round improve(
      SpectralSample sample, double[][] centres, double[] mean, double total) {
    Cube line =
        Cube.of(
            sample.size(), 1, Metadata.of("", Channel.allNumbered(mean.length)), sample.bands());
    float[] nearest = nearest(line, centres).read(line.bounds())[0];
    int[] labels = new int[nearest.length];
    int[] counts = new int[centres.length];
    for (int i = 0; i < labels.length; i++) {
      labels[i] = Math.max(0, (int) nearest[i] - 1);
      counts[labels[i]]++;
    }
    double[][] next = new double[centres.length][mean.length];
    double squares = total;
    for (int band = 0; band < mean.length; band++) {
      double[] sums = new double[centres.length];
      float[] values = sample.bands()[band];
      for (int i = 0; i < labels.length; i++) {
        sums[labels[i]] += values[i];
      }
      for (int k = 0; k < centres.length; k++) {
        next[k][band] = counts[k] == 0 ? centres[k][band] : sums[k] / counts[k];
        squares -= counts[k] * (next[k][band] - mean[band]) * (next[k][band] - mean[band]);
      }
    }
    return new Round(next, counts, Math.max(0, squares));
  }
}
