package org.spectralmargins.margin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Launcher;
import org.spectralmargins.testing.Painting;
import org.spectralmargins.testing.Painting.Paint;

/** Slides whose maps alone would not fit in the heap, with every family of model. */
class LargeSlideIT {
  private static final int SIDE = 6000;
  private static final Painting TILE =
      new Painting(500, 500)
          .fill(Paint.NORMAL, 40, 40, 420, 420)
          .fill(Paint.TUMOUR, Painting.disc(250, 250, 150));

  @TempDir static Path folder;
  private static Path slide;

  /** Sections along the diagonal of a slide of glass, in bytes. */
  @BeforeAll
  static void writeSlide() {
    var tile = TILE.cube();
    var samples = tile.load(Progress.Task.NONE);
    BlockReader reader =
        (region, first, planes) -> {
          for (int c = 0; c < planes.length; c++) {
            for (int i = 0; i < region.area(); i++) {
              int x = region.column(i);
              int y = region.row(i);
              float value = x / 500 == y / 500 ? samples[first + c][y % 500 * 500 + x % 500] : 1;
              planes[c][i] = Math.round(200 * value);
            }
          }
        };
    var bytes = tile.metadata().withEncoding(Encoding.of(SampleType.UINT8).withScaleFactor(200));
    slide =
        Cubes.save(
            new Cube(SIDE, SIDE, bytes, Cube.Access.BY_CHANNEL, () -> reader),
            folder.resolve("large.hdr"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"dense", "patches", "pixels"})
  void aLargeSlideRunsInASmallHeap(String family) throws Exception {
    var model = family.equals("patches") ? Painting.PATCH_MODEL : Painting.model();
    if (family.equals("pixels")) {
      var dataset = model.resolveSibling("dataset.csv");
      model = folder.resolve("tree.zip");
      Cli.ok("train", "--dataset", dataset, "--positive", 2, "--model", "tree", "--output", model);
    }
    var log = folder.resolve("log.txt");

    var process =
        Launcher.margins(
            log, "-Xmx160m", "detect", "--input", slide, "--model", model, "--output", family);

    assertThat(Launcher.finish(process)).as(Files.readString(log)).isZero();
    var summary =
        Cli.rowsOf(Files.readString(folder.resolve(family).resolve("summary.csv"))).get(0);
    assertThat(summary).containsEntry("margins", "12");
    assertThat(Double.parseDouble(summary.get("area")))
        .isCloseTo(12 * Math.PI * 0.3 * 0.3, withinPercentage(3));
    assertThat(Double.parseDouble(summary.get("clearance"))).isCloseTo(0.12, within(0.012));
    var probabilities = CubeFiles.open(folder.resolve(family).resolve("probabilities.tif"));
    int middle = probabilities.width() * 23 / 24;
    assertThat(probabilities.read(new Region(middle, middle, 1, 1))[1][0]).isGreaterThan(0.8f);
  }

  @ParameterizedTest
  @ValueSource(ints = {12, 20, 32})
  void runningOutOfMemoryIsReportedAsThat(int megabytes) throws Exception {
    var log = folder.resolve("log.txt");

    var process =
        Launcher.margins(
            log,
            "-Xmx" + megabytes + "m",
            "detect",
            "--input",
            slide,
            "--model",
            Painting.model(),
            "--output",
            "none");

    assertThat(Launcher.finish(process)).as(Files.readString(log)).isEqualTo(1);
    assertThat(log).content().contains("Java ran out of its").doesNotContain("\tat ");
  }
}
