package org.spectralmargins.demo;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.Table;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.data.PatientSplit;
import org.spectralmargins.margin.Comparison;
import org.spectralmargins.margin.Detection;
import org.spectralmargins.network.CompactKind;
import org.spectralmargins.phantom.slide.SimulatedSlide;
import org.spectralmargins.report.MarginReport;

/**
 * The main job from end to end: train on simulated patients, then outline one that the model never
 * saw.
 *
 * @param comparison the outline against the simulator's truth
 */
public record Demo(MarginReport report, Comparison comparison) {
  private static final SimulatedStudy.Size SIZE = new SimulatedStudy.Size(9, 640, 1.6, 16);
  private static final double THRESHOLD = 0.5;

  /** Runs the demo, and leaves the slides, the model and the results in a folder. */
  public static Demo run(Path folder, int seed, Progress progress, Consumer<Training.Epoch> onEpoch)
      throws IOException {
    SimulatedStudy study = new SimulatedStudy(SIZE, seed, progress);
    study.write(folder.resolve("slides"), progress);

    PatientSplit split = PatientSplit.of(study.trainingSet(), seed);
    int tumour = split.dataset().requirePositive(SimulatedSlide.TUMOUR);
    Path modelFile = folder.resolve("simulated_model.zip");
    new Training(split, tumour, OptionalInt.empty(), OptionalInt.empty(), seed, progress, onEpoch)
        .run(new CompactKind(), modelFile);

    Detection detection;
    try (Model model = Model.open(modelFile, progress)) {
      detection = Detection.of(study.calibrate(study.unseen()), model, THRESHOLD, true, progress);
    }
    MarginReport report = new MarginReport(detection, List.of());
    report.write(folder, progress);
    Comparison comparison =
        Comparison.of(
            detection.labels(), study.unseen().truth(), SimulatedSlide.TUMOUR, Optional.empty());
    comparison.table().write(folder.resolve("comparison.csv"));
    return new Demo(report, comparison);
  }

  /** How close the outline came, then the margin's measurements. */
  public Table summary() {
    Table.Row row = Table.row();
    for (Table table : List.of(comparison.table(), report.summary())) {
      table.columns().forEach(column -> row.with(column, table.get(0, column)));
    }
    return row.table();
  }
}
