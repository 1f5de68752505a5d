package org.spectralmargins.learn.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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
