package org.spectralmargins.learn.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The counts behind {@link Metrics}, kept apart for groups of samples such as patients. The groups
 * can then be weighted anew, as a bootstrap does, without another look at their samples.
 */
public final class Tally {
  private static final float THRESHOLD = 0.5f;

  private final List<Counts> counts = new ArrayList<>();

  /** How often a positive sample of one group outscores a negative sample of another. */
  private final double[][] wins;

  private record Counts(int right, int positives, int found, int negatives, int falseAlarms) {}

  public Tally(List<Predictions> groups) {
    List<float[]> negatives = groups.stream().map(group -> group.sortedScores(false)).toList();
    wins = new double[groups.size()][];
    for (int g = 0; g < wins.length; g++) {
      Predictions group = groups.get(g);
      float[] positives = group.sortedScores(true);
      wins[g] = negatives.stream().mapToDouble(others -> wins(positives, others)).toArray();
      long right =
          IntStream.range(0, group.count())
              .filter(i -> group.truth()[i] == group.predicted()[i])
              .count();
      counts.add(
          new Counts(
              (int) right,
              positives.length,
              calledPositive(positives),
              negatives.get(g).length,
              calledPositive(negatives.get(g))));
    }
  }

  /** The scores if each group, by its place, is counted as often as its weight says. */
  public Metrics metrics(IntToDoubleFunction weightOf) {
    double[] weights = IntStream.range(0, wins.length).mapToDouble(weightOf).toArray();
    double positives = sum(weights, g -> counts.get(g).positives());
    double negatives = sum(weights, g -> counts.get(g).negatives());
    double found = sum(weights, g -> counts.get(g).found());
    double falseAlarms = sum(weights, g -> counts.get(g).falseAlarms());
    return new Metrics(
        (int) (positives + negatives),
        sum(weights, g -> counts.get(g).right()) / (positives + negatives),
        positives == 0 ? Double.NaN : 2 * found / (found + positives + falseAlarms),
        found / positives,
        (negatives - falseAlarms) / negatives,
        sum(weights, g -> sum(weights, other -> wins[g][other])) / positives / negatives);
  }

  private static double sum(double[] weights, IntToDoubleFunction value) {
    double sum = 0;
    for (int g = 0; g < weights.length; g++) {
      sum += weights[g] == 0 ? 0 : weights[g] * value.applyAsDouble(g);
    }
    return sum;
  }

  private static int calledPositive(float[] scores) {
    return (int) IntStream.range(0, scores.length).filter(i -> scores[i] >= THRESHOLD).count();
  }

  /** The pairs in which the first array has the higher value; ties count half. Both are sorted. */
  public static double wins(float[] positives, float[] negatives) {
    double wins = 0;
    int below = 0;
    int notAbove = 0;
    for (float score : positives) {
      while (below < negatives.length && negatives[below] < score) {
        below++;
      }
      while (notAbove < negatives.length && negatives[notAbove] <= score) {
        notAbove++;
      }
      wins += (below + notAbove) / 2.0;
    }
    return wins;
  }
}
