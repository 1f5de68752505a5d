package org.spectralmargins.learn.check;

import java.util.function.IntToDoubleFunction;
import org.apache.commons.math3.special.Erf;
import org.apache.commons.math3.stat.inference.KolmogorovSmirnovTest;
import org.spectralmargins.learn.pixels.method.Moments;

/**
 * Kolmogorov and Smirnov's test against the normal distribution with the values' own mean and
 * deviation. Both NaN if the values do not vary.
 *
 * @param d the largest gap between the two cumulative distributions, which is the effect size
 */
public record KolmogorovSmirnov(double d, double p) {
  /** From this n d^2 up, gaps that large on both sides at once are too rare to matter. */
  private static final double ONE_SIDED_FROM = 2.2;

  /** From this n d^2 up, p is less than the smallest double. */
  private static final double ZERO_FROM = 370;

  static KolmogorovSmirnov of(float[] sorted) {
    Moments moments = Moments.of(sorted);
    int n = sorted.length;
    if (!(moments.deviation() > 0)) {
      return new KolmogorovSmirnov(Double.NaN, Double.NaN);
    }
    IntToDoubleFunction normal =
        i -> Erf.erfc((moments.mean() - sorted[i]) / moments.deviation() / Math.sqrt(2)) / 2;
    double d = largestGap(normal, n, 0, n - 1, 0);
    double size = n * d * d;
    if (size < ONE_SIDED_FROM) {
      return new KolmogorovSmirnov(d, 1 - new KolmogorovSmirnovTest().cdf(d, n));
    }
    return new KolmogorovSmirnov(d, size < ZERO_FROM ? 2 * oneSided(d, n) : 0);
  }

  /** Both distributions rise, so a range whose ends leave no room for a larger gap is skipped. */
  private static double largestGap(
      IntToDoubleFunction normal, int n, int from, int to, double best) {
    double bound =
        Math.max(
            (to + 1.0) / n - normal.applyAsDouble(from),
            normal.applyAsDouble(to) - (double) from / n);
    if (bound <= best || from == to) {
      return Math.max(best, bound);
    }
    int middle = (from + to) >>> 1;
    return largestGap(normal, n, middle + 1, to, largestGap(normal, n, from, middle, best));
  }

  /** Birnbaum and Tingey's exact sum, which keeps its digits where 1 - cdf has none left. */
  private static double oneSided(double d, int n) {
    double sum = 0;
    double logChoices = 0;
    for (int j = 0; j < n * (1 - d); j++) {
      double reach = d + (double) j / n;
      sum +=
          Math.exp(
              logChoices + (n - j) * Math.log(Math.max(0, 1 - reach)) + (j - 1) * Math.log(reach));
      logChoices += Math.log((double) (n - j) / (j + 1));
    }
    return d * sum;
  }
}
