package org.spectralmargins.evaluation;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.learn.data.Slide;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.Predictions;
import org.spectralmargins.learn.pixels.method.PixelSample;
import org.spectralmargins.learn.sample.SlidePixels;
import org.spectralmargins.margin.Comparison;
import org.spectralmargins.margin.Detection;

/**
 * How a classifier did on one slide.
 *
 * @param unclassified the labelled samples that got no probability, and so no score
 * @param margin how its margin agrees with the labels, where that was measured
 */
public record SlideResult(
    Slide slide, Predictions predictions, int unclassified, Optional<Table> margin) {

  /**
   * From the probabilities at some labelled places, which are in the order of the model's classes.
   */
  static SlideResult of(SlidePixels answers, Detection detection, List<String> classes) {
    ModelCard card = detection.card();
    PixelSample sample = answers.sample();
    Predictions own = Predictions.of(sample.values(), sample.labels(), card.positiveIndex());
    int[] places = card.classes().stream().mapToInt(n -> ClassNames.indexOf(classes, n)).toArray();
    return new SlideResult(
        answers.slide(),
        new Predictions(
            own.truth(),
            Arrays.stream(own.predicted()).map(label -> places[label]).toArray(),
            own.scores(),
            places[card.positiveIndex()]),
        answers.invalidCount(),
        margin(answers.slide(), detection));
  }

  /**
   * As Compare Margins scores it. Lines, or a slide that is positive throughout, give no outline.
   */
  private static Optional<Table> margin(Slide slide, Detection detection) {
    String positive = detection.card().positive();
    if (ClassNames.indexOf(List.of(slide.otherTissue()), positive) >= 0
        || (slide.labels() instanceof OutlineLabels drawn && drawn.hasOnlyLines(positive))) {
      return Optional.empty();
    }
    Labels truth =
        ClassNames.indexOf(slide.labels().classes(), positive) >= 0
            ? slide.labels()
            : new OutlineLabels(slide.labels().source(), List.of(), Optional.empty());
    return Optional.of(
        Comparison.of(detection.labels(), truth, positive, Optional.of(detection.extent()))
            .table());
  }
}
