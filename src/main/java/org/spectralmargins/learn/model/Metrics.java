package org.spectralmargins.learn.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Scores of a classifier. All but the accuracy set the positive class against the rest, at a
 * probability of one half. A score that the samples do not define is NaN.
 */
public record Metrics(
    int samples,
    double accuracy,
    double f1,
    double sensitivity,
    double specificity,
    double rocArea) {
  public static final List<String> NAMES =
      List.of("accuracy", "f1", "sensitivity", "specificity", "roc_area");

  /** Scores probabilities, ordered by sample and then class, against each sample's true class. */
  public static Metrics of(float[] probabilities, int[] truth, int positive) {
    int classes = probabilities.length / Math.max(1, truth.length);
    double[] scores = new double[truth.length];
    double right = 0;
    double[][] confusion = new double[2][2];
    for (int i = 0; i < truth.length; i++) {
      int best = 0;
      for (int c = 1; c < classes; c++) {
        best = probabilities[i * classes + c] > probabilities[i * classes + best] ? c : best;
      }
      right += best == truth[i] ? 1 : 0;
      scores[i] = probabilities[i * classes + positive];
      confusion[truth[i] == positive ? 1 : 0][scores[i] >= 0.5 ? 1 : 0]++;
    }
    double found = confusion[1][1];
    double missed = confusion[1][0];
    double falseAlarms = confusion[0][1];
    return new Metrics(
        truth.length,
        right / truth.length,
        2 * found / (2 * found + missed + falseAlarms),
        found / (found + missed),
        confusion[0][0] / (confusion[0][0] + falseAlarms),
        rocArea(scores, i -> truth[i] == positive));
  }

  /** The scores under {@link #NAMES}, in that order. */
  public Map<String, Double> toMap() {
    double[] scores = {accuracy, f1, sensitivity, specificity, rocArea};
    Map<String, Double> map = new LinkedHashMap<>();
    NAMES.forEach(name -> map.put(name, scores[map.size()]));
    return map;
  }

  /** The chance that a positive sample outscores a negative one, with ties counting half. */
  private static double rocArea(double[] scores, IntPredicate isPositive) {
    double[] positives = sorted(scores, isPositive);
    double[] negatives = sorted(scores, isPositive.negate());
    double wins = 0;
    int below = 0;
    int notAbove = 0;
    for (double score : positives) {
      while (below < negatives.length && negatives[below] < score) {
        below++;
      }
      while (notAbove < negatives.length && negatives[notAbove] <= score) {
        notAbove++;
      }
      wins += (below + notAbove) / 2.0;
    }
    return wins / positives.length / negatives.length;
  }

  private static double[] sorted(double[] scores, IntPredicate chosen) {
    return IntStream.range(0, scores.length)
        .filter(chosen)
        .mapToDouble(i -> scores[i])
        .sorted()
        .toArray();
  }
}
