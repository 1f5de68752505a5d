package org.spectralmargins.evaluation;

import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.spectralmargins.learn.model.Metrics;
import org.spectralmargins.learn.model.Tally;

/** One classifier, and what it made of the slides that it was tested on. */
public final class Fold {
  private final String name;
  private final List<SlideResult> slides;
  private final double trainingSeconds;
  private final Tally tally;

  /** {@code trainingSeconds} is NaN for a classifier that was trained elsewhere. */
  Fold(String name, List<SlideResult> slides, double trainingSeconds) {
    this.name = name;
    this.slides = List.copyOf(slides);
    this.trainingSeconds = trainingSeconds;
    this.tally = new Tally(slides.stream().map(SlideResult::predictions).toList());
  }

  public String name() {
    return name;
  }

  public List<SlideResult> slides() {
    return slides;
  }

  public double trainingSeconds() {
    return trainingSeconds;
  }

  /** Over all its samples together. */
  public Metrics metrics() {
    return metrics(patient -> 1);
  }

  /** With each patient counted a given number of times. */
  Metrics metrics(ToIntFunction<String> times) {
    return tally.metrics(i -> times.applyAsInt(slides.get(i).slide().patient()));
  }

  Stream<String> patients() {
    return slides.stream().map(result -> result.slide().patient()).distinct();
  }
}
