package org.spectralmargins.focus;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * Sharpness against height, and whether it has a peak that noise could not have made.
 *
 * @param heights in rising order
 * @param noise the relative scatter of a score
 */
public record FocusCurve(double[] heights, double[] scores, double noise) {
  /** A peak stands this many deviations above both sides, or above one of its two neighbours. */
  private static final double BOTH_SIDES = 8;

  private static final double ONE_NEIGHBOUR = 12;

  /** The parabola reaches to the first score on each side that is below this share of the best. */
  private static final double TOP = 0.8;

  /** The place of the highest score. */
  public int best() {
    return IntStream.range(0, scores.length)
        .reduce((a, b) -> scores[b] > scores[a] ? b : a)
        .orElseThrow();
  }

  /** Whether nothing changes with height, as on blank glass. */
  public boolean isFlat() {
    return !fallsBy(BOTH_SIDES, 0, scores.length);
  }

  /** The height of focus, between the samples; none if the curve is flat or peaks at an end. */
  public OptionalDouble peak() {
    int best = best();
    boolean bracketed =
        best > 0
            && best < scores.length - 1
            && (fallsBy(ONE_NEIGHBOUR, best - 1, best + 2)
                || (fallsBy(BOTH_SIDES, 0, best) && fallsBy(BOTH_SIDES, best, scores.length)));
    return bracketed ? OptionalDouble.of(vertex(best)) : OptionalDouble.empty();
  }

  /** Why there is no {@link #peak}. */
  public String failure() {
    return isFlat()
        ? "the sharpness does not change with height, as on blank glass"
        : "the sharpness is highest towards the %s end, so focus lies out of range"
            .formatted(2 * best() < scores.length ? "lower" : "upper");
  }

  private boolean fallsBy(double deviations, int from, int to) {
    double level = scores[best()] / (1 + deviations * noise);
    return Arrays.stream(scores, from, to).anyMatch(score -> score < level);
  }

  /** Fits a Gaussian to the top, as a parabola to its logarithm. */
  private double vertex(int best) {
    int first = best - 1;
    int last = best + 1;
    while (first > 0 && scores[first] > TOP * scores[best]) {
      first--;
    }
    while (last < scores.length - 1 && scores[last] > TOP * scores[best]) {
      last++;
    }
    double[][] powers = new double[last - first + 1][];
    double[] logarithms = new double[powers.length];
    for (int i = 0; i < powers.length; i++) {
      double offset = heights[first + i] - heights[best];
      powers[i] = new double[] {1, offset, offset * offset};
      logarithms[i] = StrictMath.log(Math.max(1e-6, scores[first + i] / scores[best]));
    }
    double[] parabola = LeastSquares.solve(powers, logarithms);
    double top = heights[best] + (parabola[2] < 0 ? -parabola[1] / (2 * parabola[2]) : 0);
    return Math.max(heights[first], Math.min(heights[last], top));
  }
}
