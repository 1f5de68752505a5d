package org.spectralmargins.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.spectralmargins.io.Table;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.model.Metrics;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.PixelCard;
import org.spectralmargins.learn.sample.SlidePixels;

/** Follows a training run, and tells of it as a chart and a table. */
public final class TrainingReport {
  private final List<Training.Epoch> epochs = new ArrayList<>();

  private final Consumer<Chart> display;

  /** {@code display} is given the chart of the losses after each epoch. */
  public TrainingReport(Consumer<Chart> display) {
    this.display = display;
  }

  public void add(Training.Epoch epoch) {
    epochs.add(epoch);
    display.accept(chart());
  }

  private Chart chart() {

    return new Chart(
        "Training loss",
        "Epoch",
        "Cross-entropy",
        List.of(
            series("training", Training.Epoch::trainingLoss),
            series("validation", Training.Epoch::validationLoss)));
  }

  public Table summary(ModelCard card) {
    Table.Row row =
        Table.row()
            .with("model", card.kind())
            .with("classes", String.join("; ", card.classes()))
            .with("positive", card.positive())
            .with("patch", card.input().patchPx())
            .with("epochs", epochs.size())
            .with("patients", card.patients().size())
            .with("validation", card.validation().method())
            .with("validation_samples", card.validation().samples());
    Metrics.NAMES.forEach(
        name -> row.with(name, card.validation().scores().getOrDefault(name, Double.NaN)));
    PixelCard pixels = card.pixels();
    if (pixels != null && card.dense() == null) {
      row.with("features", pixels.features().key())
          .with("feature_count", card.input().channels().size())
          .with("pixels", Arrays.stream(pixels.learned()).sum());
    }
    return row.with("simulated", card.simulated()).table();
  }

  public static List<String> notes(ModelCard card) {
    List<String> notes = new ArrayList<>(List.of(card.validation().caveat()));
    PixelCard pixels = card.pixels();
    if (pixels != null && card.dense() == null) {
      notes.addAll(SlidePixels.rareClasses(card.classes(), pixels.learned(), "pixels"));
      if (pixels.invalid() > 0) {
        notes.add(pixels.invalid() + " labelled pixels have no valid value, and were left out.");
      }
    }
    if (card.input().counts()) {
      notes.add(
          "The images hold uncalibrated counts, so each is taken relative to its own brightest"
              + " areas. White and dark references give a model that travels better.");
    }
    if (card.pretrained() != null) {
      notes.add(
          "The model holds weights of " + card.pretrained() + ", whose licence applies to it.");
    }
    if (card.simulated()) {
      notes.add("The training slides are simulated.");
    }
    return notes;
  }

  /** How the values that a classifier of pixels sees differ from the image's own. */
  public static List<String> scaling(ModelCard card) {
    if (card.input().counts()) {
      return List.of("Each band is relative to the image's brightest areas.");
    }
    return card.isForMueller() && card.input().channels().get(0).endsWith("m00")
        ? List.of("m00 is relative to the specimen's median, and the other elements to m00.")
        : List.of();
  }

  /** Not every epoch is validated. */
  private Chart.Series series(String name, ToDoubleFunction<Training.Epoch> loss) {
    List<Training.Epoch> known =
        epochs.stream().filter(epoch -> !Double.isNaN(loss.applyAsDouble(epoch))).toList();
    return new Chart.Series(
        name,
        known.stream().mapToDouble(Training.Epoch::number).toArray(),
        known.stream().mapToDouble(loss).toArray());
  }
}
