package org.spectralmargins.imagej;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spectralmargins.image.Region;
import org.spectralmargins.live.PaintedDataset;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Launcher;
import org.spectralmargins.testing.Painting;

/** The built jar inside real ImageJ. */
class ImageJIT {
  private static ImageJInstall imageJ;

  @TempDir Path folder;

  @BeforeAll
  static void install(@TempDir Path shared) throws Exception {
    imageJ = ImageJInstall.in(shared);
  }

  private Path copyOfSamples() throws IOException {
    var slides = Files.createDirectory(folder.resolve("my slides (1)"));
    try (var files = Files.list(Path.of("test-images"))) {
      for (var file : files.filter(Files::isRegularFile).toList()) {
        Files.copy(file, slides.resolve(file.getFileName()));
      }
    }
    return slides;
  }

  /** Leaves its screenshots in target/screenshots. */
  @Test
  void theMainJobRunsFromTheMenuAndFromItsRecording() throws Exception {
    var log =
        imageJ.runOnDesktop(
            DesktopSession.class, Launcher.TARGET.resolve("screenshots"), copyOfSamples());

    assertThat(log).contains("The session is complete.");
  }

  @Test
  void strokesOnTwoSlidesTeachANetworkAndOutlastAKill() throws Exception {
    var slides = Files.createDirectory(folder.resolve("two slides"));
    Cubes.save(PaintSession.slide(60).cube(), slides.resolve("a.hdr"));
    Cubes.save(PaintSession.slide(200).cube(), slides.resolve("b.hdr"));

    assertThat(
            imageJ.runOnDesktop(PaintSession.class, Launcher.TARGET.resolve("screenshots"), slides))
        .contains("Killed with the window open.");

    var dataset = slides.resolve("painted/dataset.csv");
    try (var again = new PaintedDataset(dataset)) {
      for (var stroke : PaintSession.KEPT) {
        var labels = again.dataset().slides().get(stroke.slide()).labels();
        int label =
            labels
                .rasterize(new Region(stroke.x() + PaintSession.LENGTH / 2, stroke.y(), 1, 1), 1)[
                0];
        assertThat(label == 0 ? "" : labels.classes().get(label - 1))
            .as(stroke.toString())
            .isEqualTo(stroke.className());
      }
    }
    var model = slides.resolve("tree.zip");
    Cli.ok(
        "train",
        "--dataset",
        dataset,
        "--positive",
        "Tumour",
        "--model",
        "tree",
        "--output",
        model);
    for (var each : List.of(model, slides.resolve("painted/dataset_model.zip"))) {
      assertThat(
              Cli.ok("detect", "--input", slides.resolve("b.hdr"), "--model", each).number("area"))
          .isCloseTo(100 * 100 * 4e-6, withinPercentage(12));
    }
  }

  @Test
  void anOldJavaIsToldWhatToDo() throws Exception {
    try (var jar = new JarFile(Launcher.TARGET.resolve("Spectral_Margins.jar").toFile())) {
      var entries =
          jar.stream().filter(entry -> entry.getName().matches(".*/entry/\\w+.class")).toList();
      assertThat(entries).isNotEmpty();
      for (var entry : entries) {
        assertThat(jar.getInputStream(entry).readNBytes(8)[7])
            .as("the class version of Java 8")
            .isEqualTo((byte) 52);
      }
    }
    var macro =
        Files.writeString(
            folder.resolve("old.ijm"),
            "call('java.lang.System.setProperty', 'java.class.version', '52.0'); run('Open"
                + " Sample...', ' '); print('went on');");
    assertThat(imageJ.runHeadless(macro, "")).contains("needs Java 17").doesNotContain("went on");
  }

  @Test
  void theSampleMacroRunsHeadless() throws Exception {
    var slides = copyOfSamples();

    var log = imageJ.runHeadless(Path.of("macros/Train_And_Detect.ijm"), slides.toString());

    assertThat(figure(log, "Jaccard index")).isGreaterThan(0.85);
    assertThat(slides.resolve("results/margin.zip")).exists();
  }

  @Test
  void theFiveNetworksAreComparedByOneMacro() throws Exception {
    var slides = copyOfSamples();
    var argument =
        "%s/dataset.csv|Tumour|%s/five|side=16 epochs=1 steps=1".formatted(slides, slides);

    var log = imageJ.runHeadless(Path.of("macros/Compare_Five_Networks.ijm"), argument);

    assertThat(log).contains("The comparison is in");
    assertThat(slides.resolve("five/metrics.csv"))
        .content()
        .contains(
            "timesformer.zip",
            "timesformer-no-augmentation",
            "convnext.zip",
            "vit-rgb",
            "convnext-rgb");
  }

  @Test
  void theBatchMacroGoesOnPastABadSlide() throws Exception {
    var slides = folder.resolve("slides (new) [2]");
    Cubes.save(Painting.forTraining().cube(), slides.resolve("caf\u00e9.hdr"));
    Files.writeString(slides.resolve("a.tif"), "not an image");
    var argument = slides + "|" + Painting.model() + "|" + slides.resolve("r\u00e9sultats");
    assertThat(imageJ.runHeadless(Path.of("macros/Batch_Margins.ijm"), argument))
        .contains(": clearance", "Failed: 1 of 2");
    assertThat(slides.resolve("r\u00e9sultats/caf\u00e9/margin.zip")).exists();
  }

  @Test
  void aMacroDetectsInASelectionAndMeasuresAnAddedOutline() throws Exception {
    var painting =
        new Painting(320, 256)
            .fill(Painting.Paint.NORMAL, 40, 40, 208, 176)
            .fill(Painting.Paint.TUMOUR, 136, 80, 80, 80);
    var slide = Cubes.save(painting.cube(), folder.resolve("slide.hdr"));
    var macro =
        Files.writeString(
            folder.resolve("edit.ijm"),
            """
            run("Open Cube...", "input=[%s]");
            cube = getImageID();
            makeRectangle(0, 0, 176, 256);
            run("Detect Margins...", "model=[%2$s]");
            print("selected: " + getResult("area", nResults - 1) / 4e-6);
            selectImage(cube);
            run("Select None");
            run("Detect Margins...", "model=[%2$s]");
            makeRectangle(200, 100, 40, 20);
            Overlay.addSelection();
            run("Measure Margin...");
            print("edited: " + getResult("area", nResults - 1) / 4e-6);
            print("clearance: " + getResult("clearance", nResults - 1) / 2e-3);
            """
                .formatted(slide, Painting.model()));

    var log = imageJ.runHeadless(macro, "");

    assertThat(figure(log, "selected")).isCloseTo(40 * 80, within(150.0));
    assertThat(figure(log, "edited")).isCloseTo(80 * 80 + 24 * 20, within(150.0));
    assertThat(figure(log, "clearance")).isCloseTo(8, within(2.0));
  }

  @Test
  void aHeadlessMacroStopsAtBadInput() throws Exception {
    var macro =
        Files.writeString(
            folder.resolve("bad.ijm"),
            "run('Open Cube...', 'input=absent.hdr'); print('went on');");

    assertThat(imageJ.runHeadless(macro, ""))
        .contains("absent.hdr does not exist")
        .doesNotContain("went on", "\tat ");
  }

  @Test
  void everyLessonRunsToItsEnd() throws Exception {
    var log = imageJ.runOnDesktop(LessonSession.class, Launcher.TARGET.resolve("screenshots"));

    var lessons = Path.of("macros/lessons").toFile().listFiles();
    assertThat(lessons).hasSize(9);
    for (var lesson : lessons) {
      long steps =
          Files.readAllLines(lesson.toPath()).stream()
              .filter(line -> line.startsWith("waitForUser"))
              .count();
      assertThat(log)
          .containsPattern(
              "Lesson " + lesson.getName().charAt(0) + ":.* showed " + steps + " steps");
    }
    assertThat(figure(log, "Jaccard index")).isGreaterThan(0.85);
    // The diagnosis is made up, so chance is the truth.
    assertThat(figure(log, "split by pixel")).isGreaterThan(0.65);
    assertThat(figure(log, "split by patient")).isLessThan(0.6);
  }

  private static double figure(String log, String name) {
    var line = Pattern.compile(name + ": ([\\d.]+)").matcher(log);
    assertThat(line.find()).as(log).isTrue();
    return Double.parseDouble(line.group(1));
  }
}
