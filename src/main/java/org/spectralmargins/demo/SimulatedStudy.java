package org.spectralmargins.demo;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.io.labels.RoiSetFile;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.data.Slide;
import org.spectralmargins.phantom.slide.SimulatedCamera;
import org.spectralmargins.phantom.slide.SimulatedSlide;
import org.spectralmargins.spectral.FlatField;

/**
 * Slides of simulated patients under one simulated camera. The last patient is kept for testing.
 */
public final class SimulatedStudy {
  private final List<Case> cases = new ArrayList<>();
  private final Cube white;
  private final Cube dark;

  /** One patient's raw cube, and the true outlines on it. */
  public record Case(String patient, long seed, Cube raw, OutlineLabels truth) {}

  /** How much of a study there is. */
  public record Size(int patients, int sidePx, double pixelSizeUm, int bands) {}

  /** Renders every slide into memory. */
  public SimulatedStudy(Size size, long seed, Progress progress) {
    double[] wavelengthsNm =
        IntStream.range(0, size.bands())
            .mapToDouble(b -> Math.rint(460 + 240.0 * b / (size.bands() - 1)))
            .toArray();
    SimulatedCamera camera = new SimulatedCamera(seed);
    for (int i = 1; i <= size.patients(); i++) {
      String patient = "simulated_slide_" + i;
      double sideUm = size.sidePx() * size.pixelSizeUm();
      long slideSeed = 1000 * seed + i;
      SimulatedSlide slide = new SimulatedSlide(slideSeed, sideUm, sideUm);
      Cube raw = camera.expose(slide.transmittance(size.pixelSizeUm(), wavelengthsNm));
      OutlineLabels truth =
          new OutlineLabels(patient, slide.truth(size.pixelSizeUm()), Optional.of(Extent.of(raw)));
      cases.add(
          new Case(
              patient,
              slideSeed,
              raw.withName(patient).inMemory(progress.task("Simulating patient " + i)),
              truth));
    }
    Progress.Task references = progress.task("Simulating the references");
    white = camera.white(cases.get(0).raw()).withName("simulated_white").inMemory(references);
    dark = camera.dark(cases.get(0).raw()).withName("simulated_dark").inMemory(references);
  }

  public Case unseen() {
    return cases.get(cases.size() - 1);
  }

  public Cube calibrate(Case slide) {
    return new FlatField(slide.raw(), white, dark).transmittance();
  }

  /** Every patient but the last. */
  public Dataset trainingSet() {
    List<Slide> slides =
        cases.stream()
            .filter(c -> !c.equals(unseen()))
            .map(c -> Slide.of(calibrate(c), c.truth()))
            .toList();
    return new Dataset("the simulated study", slides);
  }

  /** Writes the cubes, the references, each slide's truth as a RoiSet, and dataset.csv. */
  public void write(Path folder, Progress progress) throws IOException {
    Files.createDirectories(folder);
    List<List<Object>> rows = new ArrayList<>();
    for (Case slide : cases) {
      String labels = slide.patient() + "_truth.zip";
      CubeFiles.write(slide.raw(), folder.resolve(header(slide.raw())), progress);
      RoiSetFile.write(slide.truth().areas(), Optional.empty(), folder.resolve(labels));
      rows.add(
          List.of(
              header(slide.raw()),
              labels,
              slide.patient(),
              header(white),
              header(dark),
              slide.equals(unseen()) ? "test" : ""));
    }
    for (Cube reference : List.of(white, dark)) {
      CubeFiles.write(reference, folder.resolve(header(reference)), progress);
    }
    new Table(List.of("image", "labels", "patient", "white", "dark", "split"), rows)
        .write(folder.resolve("dataset.csv"));
  }

  private static String header(Cube cube) {
    return cube.name() + ".hdr";
  }
}
