package org.spectralmargins.imagej;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spectralmargins.commands.Catalog;
import org.spectralmargins.commands.api.Frontend;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Progress;
import org.spectralmargins.report.Figure;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Launcher;

/** Scans with a model: live, from the sample macro, and by mouse. */
class ScanIT {
  @TempDir static Path folder;
  private static Path model;

  @BeforeAll
  static void train() {
    model = folder.resolve("model.zip");
    Cli.ok(
        "train",
        "--dataset=test-images/dataset.csv",
        "--positive=Tumour",
        "--epochs=6",
        "--output",
        model);
  }

  @Test
  void theMarginGrowsAndEndsAsDetectMarginsDrawsIt() throws IOException {
    var figures = new ArrayList<Figure>();
    var watcher =
        new Frontend() {
          @Override
          public Progress progress() {
            return Progress.NONE;
          }

          @Override
          public boolean showsResults() {
            return true;
          }

          @Override
          public void showLive(View view) {
            figures.add(((View.Annotated) view).figure());
          }
        };
    var scan = folder.resolve("live");
    var keys =
        Map.of("microscope", "simulator", "model", model.toString(), "output", scan.toString());

    Catalog.named("scan").run(keys, watcher);

    // A preview that lags may draw part of a field with the one before it.
    var cells = figures.stream().map(ScanIT::classifiedCells).toList();
    assertThat(cells).hasSize(9).isSorted();
    assertThat(cells.get(4)).isStrictlyBetween(cells.get(0), cells.get(8));
    assertThat(figures.get(5).outlines()).extracting(Outline::name).contains("margin-1");
    var again = folder.resolve("again");
    Cli.ok("detect", "--input", scan, "--model", model, "--output", again);
    for (var file : List.of("probability.tif", "mask.tif", "margin.geojson", "summary.csv")) {
      assertThat(scan.resolve(file)).hasSameBinaryContentAs(again.resolve(file));
    }
  }

  @Test
  void aModelThatDoesNotFitIsRefusedBeforeTheScan() {
    var scan = folder.resolve("never");
    assertThat(
            Cli.refused(
                "scan",
                "--microscope=simulator",
                "--quick=true",
                "--model",
                model,
                "--output",
                scan))
        .contains("other wavelengths");
    assertThat(scan).doesNotExist();
  }

  @Test
  void theSampleMacroRunsHeadless(@TempDir Path home) throws Exception {
    var log =
        ImageJInstall.in(home).runHeadless(Path.of("macros/Scan_Slide.ijm"), model.toString());

    assertThat(log).contains("Fields taken: 9 of 9");
    assertThat(Double.parseDouble(log.replaceFirst("(?s).*Jaccard index: ([\\d.]+).*", "$1")))
        .isGreaterThan(0.8);
  }

  @Test
  void aScanByMouseStopsAtEscAndResumes(@TempDir Path home) throws Exception {
    assertThat(
            ImageJInstall.in(home)
                .runOnDesktop(ScanSession.class, Launcher.TARGET.resolve("screenshots"), model))
        .contains("The session is complete.");
  }

  @Test
  void theLiveViewLeadsFromFindingTheSpecimenToItsMargin(@TempDir Path home) throws Exception {
    assertThat(
            ImageJInstall.in(home)
                .runOnDesktop(LiveSession.class, Launcher.TARGET.resolve("screenshots"), model))
        .contains("The session is complete.");
  }

  private static long classifiedCells(Figure figure) {
    var map = figure.probability().image();
    var values = map.read(map.bounds())[0];
    return IntStream.range(0, values.length).filter(i -> !Float.isNaN(values[i])).count();
  }
}
