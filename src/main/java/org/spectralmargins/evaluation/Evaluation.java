package org.spectralmargins.evaluation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToIntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.spectralmargins.learn.model.Metrics;
import org.spectralmargins.learn.model.Predictions;

/**
 * One model, or one kind of classifier, tested in one way.
 *
 * @param classes in the order by which the folds' predictions count them
 * @param simulated whether any slide that it learned from or was tested on is simulated
 */
public record Evaluation(
    String model,
    Split split,
    List<String> classes,
    List<Fold> folds,
    boolean simulated,
    List<String> notes) {
  private static final int RESAMPLES = 2000;
  private static final double TAIL = 0.025;

  /** With fewer, a bootstrap has so few outcomes that its interval is far too narrow. */
  public static final int LEAST_PATIENTS_FOR_INTERVALS = 5;

  /** The ends of a 95% interval; NaN where there is none. */
  public record Interval(double low, double high) {}

  public List<String> patients() {
    return folds.stream().flatMap(Fold::patients).distinct().toList();
  }

  public List<SlideResult> slides() {
    return folds.stream().flatMap(fold -> fold.slides().stream()).toList();
  }

  /** The test samples of all folds together. */
  public Predictions pooled() {
    return Predictions.join(slides().stream().map(SlideResult::predictions).toList());
  }

  /** Each of {@link Metrics#NAMES}, as the mean over the folds that define it. */
  public double[] means() {
    return means(patient -> 1);
  }

  /** An interval for each of {@link #means()}, from drawing whole patients with replacement. */
  public List<Interval> intervals() {
    List<String> patients = patients();
    Random random = new Random(0);
    List<double[]> draws = new ArrayList<>();
    while (patients.size() >= LEAST_PATIENTS_FOR_INTERVALS && draws.size() < RESAMPLES) {
      Map<String, Integer> times = new HashMap<>();
      random
          .ints(patients.size(), 0, patients.size())
          .forEach(drawn -> times.merge(patients.get(drawn), 1, Integer::sum));
      draws.add(means(patient -> times.getOrDefault(patient, 0)));
    }
    return IntStream.range(0, Metrics.NAMES.size())
        .mapToObj(score -> middle(draws.stream().mapToDouble(draw -> draw[score])))
        .toList();
  }

  /** A fold weighs as much as its patients do on average. */
  private double[] means(ToIntFunction<String> times) {
    double[] sums = new double[Metrics.NAMES.size()];
    double[] weights = new double[sums.length];
    for (Fold fold : folds) {
      double weight = fold.patients().mapToInt(times).average().orElse(0);
      double[] scores = fold.metrics(times).scores();
      for (int i = 0; i < scores.length; i++) {
        if (!Double.isNaN(scores[i])) {
          sums[i] += weight * scores[i];
          weights[i] += weight;
        }
      }
    }
    return IntStream.range(0, sums.length).mapToDouble(i -> sums[i] / weights[i]).toArray();
  }

  private static Interval middle(DoubleStream draws) {
    double[] sorted = draws.filter(Double::isFinite).sorted().toArray();
    int tail = (int) (TAIL * sorted.length);
    return sorted.length == 0
        ? new Interval(Double.NaN, Double.NaN)
        : new Interval(sorted[tail], sorted[sorted.length - 1 - tail]);
  }
}
