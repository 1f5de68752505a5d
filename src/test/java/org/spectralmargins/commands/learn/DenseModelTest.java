package org.spectralmargins.commands.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.spectralmargins.testing.Painting.Paint.NORMAL;
import static org.spectralmargins.testing.Painting.Paint.OTHER;
import static org.spectralmargins.testing.Painting.Paint.TUMOUR;
import static org.spectralmargins.testing.Painting.disc;

import ij.gui.PointRoi;
import ij.gui.PolygonRoi;
import ij.gui.Roi;
import ij.io.RoiEncoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.learn.Model;
import org.spectralmargins.testing.Announcements;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Painting;

/** The default network through the commands, on slides whose classes are known by construction. */
class DenseModelTest {
  private static final Painting NEW_SLIDE =
      new Painting(300, 200)
          .fill(NORMAL, 20, 20, 260, 160)
          .fill(TUMOUR, disc(90, 100, 50))
          .fill(OTHER, 180, 60, 80, 60);

  @TempDir static Path folder;
  private static Path model;
  private static Path slide;
  private static String announced;

  /** A box of one class, a stroke of another and three points of the third. */
  @BeforeAll
  static void trainOnAFewMarks() throws IOException {
    var painted = Painting.forTraining().fill(OTHER, 130, 125, 100, 45);
    Cubes.save(painted.cube(), folder.resolve("painted.hdr"));
    slide = Cubes.save(NEW_SLIDE.cube(), folder.resolve("new.hdr"));
    var marks =
        Map.<String, Roi>of(
            "Normal", new Roi(20, 140, 90, 30),
            "Tumour",
                new PolygonRoi(new int[] {50, 70, 95}, new int[] {70, 110, 80}, 3, Roi.POLYLINE),
            "Fat", new PointRoi(new int[] {150, 180, 210}, new int[] {140, 155, 145}, 3));
    try (var zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("marks.zip")))) {
      for (var name : List.of("Normal", "Tumour", "Fat")) {
        zip.putNextEntry(new ZipEntry(name + ".roi"));
        zip.write(RoiEncoder.saveAsByteArray(marks.get(name)));
      }
    }
    var dataset =
        Files.writeString(
            folder.resolve("d.csv"), "image,labels,patient\npainted.hdr,marks.zip,A\n");
    model = folder.resolve("model.zip");
    var listener = new Announcements();
    var run =
        listener.run(
            "train",
            "--dataset=" + dataset,
            "--positive=Tumour",
            "--patch=32",
            "--epochs=4",
            "--output=" + model);
    assertThat(run.status()).as(run.err()).isZero();
    announced = listener.text();
  }

  @Test
  void trainingSaysHowLongItWillTake() {
    assertThat(announced).containsPattern("4 epochs of 100 steps, should take about \\d+ seconds");
  }

  @Test
  void everyClassIsMappedOutlinedAndMeasured() throws IOException {
    var out = folder.resolve("all");
    Cli.ok("detect", "--input", slide, "--model", model, "--output", out);

    var rows = Cli.rowsOf(Files.readString(out.resolve("classes.csv")));
    assertThat(rows).extracting(row -> row.get("class")).containsExactly("Normal", "Tumour", "Fat");
    assertThat(rows).extracting(row -> row.get("color")).doesNotHaveDuplicates();
    double[] areas = {260 * 160 - Math.PI * 50 * 50 - 80 * 60, Math.PI * 50 * 50, 80 * 60};
    int[] inside = {170 * 300 + 160, 100 * 300 + 90, 90 * 300 + 220};
    var likeliest = Cubes.samples(out.resolve("classes.tif"))[0];
    var probabilities = Cubes.samples(out.resolve("probabilities.tif"));
    for (int label = 0; label < 3; label++) {
      assertThat(Double.parseDouble(rows.get(label).get("area")))
          .isCloseTo(areas[label] * 4e-6, withinPercentage(15));
      assertThat(likeliest[inside[label]]).isEqualTo(label + 1);
      assertThat(probabilities[label][inside[label]]).isGreaterThan(0.5f);
    }
    assertThat(likeliest[0]).as("glass").isZero();
    for (var name : List.of("classes.zip", "classes.geojson")) {
      var labels = Labels.open(out.resolve(name));
      assertThat(labels.classes()).containsExactly("Normal", "Tumour", "Fat");
      assertThat(labels.rasterize(new Region(220, 90, 1, 1), 1)).containsExactly(3);
    }
  }

  @Test
  void anotherClassCanBeThePositiveOne() {
    var run = Cli.ok("detect", "--input", slide, "--model", model, "--positive", "fat");

    assertThat(run.text("positive")).isEqualTo("Fat");
    assertThat(run.number("area")).isCloseTo(80 * 60 * 4e-6, withinPercentage(15));
    assertThat(run.number("clearance")).isCloseTo(0.04, within(0.01));
    assertThat(run.err()).contains("expected to find foci from " + run.text("smallest_focus"));
    assertThat(Cli.refused("detect", "--input", slide, "--model", model, "--positive", "Bone"))
        .contains("no class \"Bone\"");
  }

  @Test
  void aBatchIsDoneAgainForAnotherPositiveClass() throws IOException {
    var list = Files.writeString(folder.resolve("list.csv"), "image\nnew.hdr\n");
    for (var positive : List.of("Tumour", "Fat")) {
      var run =
          Cli.ok(
              "batch",
              "--dataset",
              list,
              "--model",
              model,
              "--positive",
              positive,
              "--output",
              folder.resolve("batch"));

      assertThat(run.text("positive")).isEqualTo(positive);
    }
  }

  /** Cutting the image moves the tiles, and far from the cut that must change nothing. */
  @Test
  void tilesLeaveNoSeams() {
    var random = new Random(3);
    var painting = new Painting(1200, 96).fill(NORMAL, 0, 0, 1200, 96);
    for (int x = 0; x < 1200; x += 30) {
      painting.fill(
          x % 60 == 0 ? TUMOUR : OTHER, disc(x, random.nextInt(96), 5 + random.nextInt(20)));
    }
    var image = painting.cube();

    try (var loaded = Model.open(model, Progress.NONE)) {
      var whole = loaded.apply(image).read(new Region(200, 0, 400, 48));
      var cut =
          loaded.apply(image.crop(new Region(256, 0, 944, 96))).read(new Region(72, 0, 400, 48));

      assertThat(cut[1]).containsExactly(whole[1], within(1e-4f));
    }
  }

  @ParameterizedTest
  @CsvSource({"0.7, 1", "1.3, 1", "1, 1.8", "1, 0.6"})
  void anotherLampOrStainGivesTheSameTumour(double lamp, double stain) {
    var clean = NEW_SLIDE.cube();
    var changed =
        clean.map(
            clean.metadata(),
            (band, samples, count) -> {
              for (int i = 0; i < count; i++) {
                samples[i] = (float) (lamp * Math.pow(Math.max(0, samples[i]), stain));
              }
            });

    try (var loaded = Model.open(model, Progress.NONE)) {
      var map = loaded.apply(changed);

      assertThat(map.getAt(45, 50, 1).get()).as("in the tumour").isGreaterThan(0.5f);
      assertThat(map.getAt(80, 80, 1).get()).as("outside it").isLessThan(0.5f);
    }
  }

  @Test
  void aRateThatIsTooHighIsNoticed() {
    var run =
        Cli.run(
            "train",
            "--dataset=test-images/dataset.csv",
            "--positive=Tumour",
            "--model=convnext",
            "--rate=1",
            "--epochs=1",
            "--output=" + folder.resolve("diverged.zip"));

    assertThat(run.err()).contains("diverged");
    assertThat(folder.resolve("diverged.zip")).doesNotExist();
  }
}
