package org.spectralmargins.learn.model;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * What a classifier made of labelled samples. Classes are given by their place.
 *
 * @param predicted each sample's most probable class
 * @param scores each sample's probability of the positive class
 */
public record Predictions(int[] truth, int[] predicted, float[] scores, int positive) {
  /** From probabilities that are ordered by sample and then class. */
  public static Predictions of(float[] probabilities, int[] truth, int positive) {
    int classes = probabilities.length / Math.max(1, truth.length);
    int[] predicted = new int[truth.length];
    float[] scores = new float[truth.length];
    for (int i = 0; i < truth.length; i++) {
      predicted[i] = mostProbable(probabilities, i, classes);
      scores[i] = probabilities[i * classes + positive];
    }
    return new Predictions(truth, predicted, scores, positive);
  }

  /** The class of one sample, among probabilities that are ordered by sample and then class. */
  public static int mostProbable(float[] probabilities, int sample, int classes) {
    int first = sample * classes;
    int best = 0;
    for (int c = 1; c < classes; c++) {
      best = probabilities[first + c] > probabilities[first + best] ? c : best;
    }
    return best;
  }

  /** All of one or more parts. */
  public static Predictions join(List<Predictions> parts) {
    int[] truth = parts.stream().flatMapToInt(part -> Arrays.stream(part.truth)).toArray();
    int[] predicted = parts.stream().flatMapToInt(part -> Arrays.stream(part.predicted)).toArray();
    FloatBuffer scores = FloatBuffer.allocate(truth.length);
    parts.forEach(part -> scores.put(part.scores));
    return new Predictions(truth, predicted, scores.array(), parts.get(0).positive);
  }

  public int count() {
    return truth.length;
  }

  public boolean hasPositives() {
    return Arrays.stream(truth).anyMatch(label -> label == positive);
  }

  public Metrics metrics() {
    return new Tally(List.of(this)).metrics(group -> 1);
  }

  /** The samples by true class, and then by predicted class. */
  public int[][] confusion(int classes) {
    int[][] counts = new int[classes][classes];
    for (int i = 0; i < truth.length; i++) {
      counts[truth[i]][predicted[i]]++;
    }
    return counts;
  }

  /** The scores of the positive samples, or else of all the others, in ascending order. */
  public float[] sortedScores(boolean ofPositives) {
    float[] chosen = new float[truth.length];
    int count = 0;
    for (int i = 0; i < truth.length; i++) {
      if ((truth[i] == positive) == ofPositives) {
        chosen[count++] = scores[i];
      }
    }
    Arrays.sort(chosen, 0, count);
    return Arrays.copyOf(chosen, count);
  }
}
