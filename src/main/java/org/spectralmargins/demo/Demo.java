package org.spectralmargins.demo;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.io.labels.RoiSetFile;
import org.spectralmargins.io.scan.ScanFolder;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.data.PatientSplit;
import org.spectralmargins.margin.Comparison;
import org.spectralmargins.margin.Detection;
import org.spectralmargins.microscope.Connection;
import org.spectralmargins.microscope.Profile;
import org.spectralmargins.microscope.simulator.Simulation;
import org.spectralmargins.microscope.simulator.SlideSpecimen;
import org.spectralmargins.network.dense.CompactKind;
import org.spectralmargins.phantom.slide.SimulatedSlide;
import org.spectralmargins.report.Figure;
import org.spectralmargins.report.MarginReport;
import org.spectralmargins.scan.Layout;
import org.spectralmargins.scan.ScanSettings;
import org.spectralmargins.scan.ScannedSlide;

/**
 * The main job from end to end: train on simulated patients, then scan and outline one that the
 * model never saw.
 *
 * @param comparison the outline against the simulator's truth
 */
public record Demo(MarginReport report, Comparison comparison) {
  private static final SimulatedStudy.Size SIZE =
      new SimulatedStudy.Size(9, 640, SlideSpecimen.PIXEL_SIZE_UM, SlideSpecimen.BANDS);
  private static final double THRESHOLD = 0.5;

  /** Runs the demo, and leaves the slides, the model, the scan and the results in a folder. */
  public static Demo run(
      Path folder,
      int seed,
      Progress progress,
      Consumer<Training.Epoch> onEpoch,
      Optional<Consumer<Figure>> screen)
      throws IOException {
    SimulatedStudy study = new SimulatedStudy(SIZE, seed, progress);
    study.write(folder.resolve("slides"), progress);

    PatientSplit split = PatientSplit.of(study.trainingSet(), seed);
    int tumour = split.dataset().requirePositive(SimulatedSlide.TUMOUR);
    Path modelFile = folder.resolve("simulated_model.zip");
    new Training(split, tumour, OptionalInt.empty(), OptionalInt.empty(), seed, progress, onEpoch)
        .run(new CompactKind(), modelFile);

    ScannedSlide slide;
    OutlineLabels truth;
    try (Model model = Model.open(modelFile, progress);
        Connection simulator =
            Connection.open(
                Profile.simulated(Simulation.DEFAULT),
                study.unseen().seed(),
                /* polarimeter= */ false)) {
      ScanSettings settings =
          ScanSettings.standard(new Layout.Grid(3, 3, null, null), simulator.specimenName());
      slide =
          ScannedSlide.scan(
              simulator,
              settings,
              new ScanFolder(folder.resolve("simulated_scan")),
              Optional.of(model),
              THRESHOLD,
              screen,
              progress);
      truth = simulator.truth(slide.manifest()).orElseThrow();
    }
    RoiSetFile.write(truth.areas(), Optional.empty(), folder.resolve("simulated_truth.zip"));
    // The folder is about to be moved or deleted, and the picture is shown after that.
    Detection detection =
        slide.detection().orElseThrow().withImage(slide.mosaic().inMemory(Progress.Task.NONE));
    MarginReport report = new MarginReport(detection, slide.summary().notes());
    report.write(folder, progress);
    Comparison comparison =
        Comparison.of(detection.labels(), truth, SimulatedSlide.TUMOUR, Optional.empty());
    comparison.table().write(folder.resolve("comparison.csv"));
    return new Demo(report, comparison);
  }

  /** How close the outline came, then the margin's measurements. */
  public Table summary() {
    return comparison.table().beside(report.summary());
  }
}
