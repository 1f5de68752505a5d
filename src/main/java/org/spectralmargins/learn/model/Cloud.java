package org.spectralmargins.learn.model;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.BlockRealMatrix;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;

/**
 * The shape of some points, as a normal distribution, and how far from it others may lie.
 *
 * @param axes its main directions, each of length 1
 * @param variances along each of them
 * @param restVariance along every other direction
 * @param limit the Mahalanobis distance beyond which a point is unlike them
 */
public record Cloud(
    double[] mean, double[][] axes, double[] variances, double restVariance, double limit) {
  private static final int MOST_AXES = 32;

  /** No direction counts as narrower than this share of the widest one's variance. */
  private static final double NARROWEST = 1e-4;

  /** The limit lies so far beyond nearly all the points that set it. */
  private static final double ALLOWANCE = 2;

  private static final double NEARLY_ALL = 0.995;

  /** Fits some points, and sets the limit on others. */
  public static Cloud of(List<float[]> fitted, List<float[]> others) {
    int size = fitted.get(0).length;
    double[][] rows = new double[fitted.size()][size];
    double[] mean = new double[size];
    Arrays.setAll(mean, d -> fitted.stream().mapToDouble(point -> point[d]).average().orElse(0));
    for (int i = 0; i < rows.length; i++) {
      float[] point = fitted.get(i);
      Arrays.setAll(rows[i], d -> (point[d] - mean[d]) / Math.sqrt(rows.length));
    }
    RealMatrix centred = new BlockRealMatrix(rows);
    // Either gives the same directions, and the smaller one does so sooner.
    boolean areMany = rows.length > size;
    SingularValueDecomposition shape =
        new SingularValueDecomposition(areMany ? centred.transpose().multiply(centred) : centred);
    double[] all = Arrays.stream(shape.getSingularValues()).map(s -> areMany ? s : s * s).toArray();
    double floor = Math.max(1e-12, NARROWEST * all[0]);
    int count = Math.min(MOST_AXES, Math.min(size, Math.max(1, rows.length / 4)));
    double[][] axes =
        IntStream.range(0, count).mapToObj(shape.getV()::getColumn).toArray(double[][]::new);
    double[] variances = Arrays.stream(all).limit(count).map(v -> Math.max(floor, v)).toArray();
    double rest = Math.max(floor, Arrays.stream(all).skip(count).sum() / Math.max(1, size - count));
    Cloud unlimited = new Cloud(mean, axes, variances, rest, 1);
    double limit = ALLOWANCE * Math.max(unlimited.reach(fitted), unlimited.reach(others));
    return new Cloud(mean, axes, variances, rest, Math.max(1, limit));
  }

  /** A point's distance as a share of the limit. It starts at a place of an array. */
  public float strangeness(float[] points, int start) {
    double squared = 0;
    for (int d = 0; d < mean.length; d++) {
      squared += (points[start + d] - mean[d]) * (points[start + d] - mean[d]) / restVariance;
    }
    for (int k = 0; k < axes.length; k++) {
      double along = 0;
      for (int d = 0; d < mean.length; d++) {
        along += axes[k][d] * (points[start + d] - mean[d]);
      }
      squared += along * along * (1 / variances[k] - 1 / restVariance);
    }
    return (float) (Math.sqrt(Math.max(0, squared)) / limit);
  }

  public int size() {
    return mean.length;
  }

  boolean isComplete() {
    return Stream.of(mean, axes, variances).allMatch(Objects::nonNull)
        && mean.length > 0
        && axes.length == variances.length
        && Arrays.stream(axes).allMatch(axis -> axis != null && axis.length == mean.length);
  }

  private double reach(List<float[]> points) {
    double[] sorted =
        points.stream().mapToDouble(point -> strangeness(point, 0)).sorted().toArray();
    return sorted.length == 0 ? 0 : sorted[(int) (NEARLY_ALL * sorted.length)];
  }
}
