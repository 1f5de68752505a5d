package org.spectralmargins.learn.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
    return Predictions.of(probabilities, truth, positive).metrics();
  }

  /** The mean loss of probabilities, ordered as for {@link #of}. NaN if there are none. */
  public static double crossEntropy(float[] probabilities, int[] truth) {
    return IntStream.range(0, truth.length)
        .mapToDouble(
            i ->
                -Math.log(
                    Math.max(
                        1e-7, probabilities[i * (probabilities.length / truth.length) + truth[i]])))
        .average()
        .orElse(Double.NaN);
  }

  /** In the order of {@link #NAMES}. */
  public double[] scores() {
    return new double[] {accuracy, f1, sensitivity, specificity, rocArea};
  }

  /** The scores under {@link #NAMES}, in that order. */
  public Map<String, Double> toMap() {
    double[] scores = scores();
    Map<String, Double> map = new LinkedHashMap<>();
    NAMES.forEach(name -> map.put(name, scores[map.size()]));
    return map;
  }
}
