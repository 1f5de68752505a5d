package org.spectralmargins.learn.model;

import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * How a model did on data that was held out of its training.
 *
 * @param patients those held out; none unless the method is by patient
 * @param scores by the names of {@link Metrics#toMap}; one that is undefined is left out
 */
public record Validation(
    String method, List<String> patients, int samples, Map<String, Double> scores) {
  public static final String BY_PATIENT = "by patient";
  public static final String BY_BLOCK = "by spatial block";

  private static final int MOST_NAMED = 8;
  private static final String ELSEWHERE = "trained elsewhere";

  public static final Validation IMPORTED = new Validation(ELSEWHERE, List.of(), 0, Map.of());

  private static final String BY_EYE = "none, as it was painted";
  public static final Validation PAINTED = new Validation(BY_EYE, List.of(), 0, Map.of());

  /** Nothing could be held out. */
  public static final Validation NONE = new Validation("none", List.of(), 0, Map.of());

  public static Validation of(Collection<String> patients, Metrics metrics) {
    Map<String, Double> scores = metrics.toMap();
    scores.values().removeIf(score -> score.isNaN());
    return new Validation(
        patients.isEmpty() ? BY_BLOCK : BY_PATIENT,
        List.copyOf(patients),
        metrics.samples(),
        scores);
  }

  /** What a reader of the scores must know. */
  public String caveat() {
    return switch (method) {
      case BY_PATIENT ->
          "Validation is by patient, on %s, who stayed out of the training that was scored."
              .formatted(
                  patients.size() > MOST_NAMED
                      ? patients.size() + " patients"
                      : String.join(", ", patients));
      case BY_BLOCK ->
          "There are too few patients to hold one out, so validation is by spatial block of the"
              + " training slides. Expect lower scores on a new patient.";
      case BY_EYE ->
          "It learned from every stroke, so it is not validated; test it with Evaluate Classifier.";
      case ELSEWHERE ->
          "The model was imported, so its training patients and validation are unknown.";
      default -> "The labelled areas are too few to hold any out, so the model is not validated.";
    };
  }
}
