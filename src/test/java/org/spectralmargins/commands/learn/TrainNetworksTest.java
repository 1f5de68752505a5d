package org.spectralmargins.commands.learn;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spectralmargins.network.Fixtures;
import org.spectralmargins.testing.Announcements;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;

class TrainNetworksTest {
  @TempDir static Path slides;
  @TempDir Path folder;

  @BeforeAll
  static void writeSlides() {
    Cli.ok("sample-slides", "--patients", 5, "--side", 192, "--bands", 7, "--output", slides);
  }

  private Object[] training(String name, Object... more) {
    return Stream.concat(
            Stream.of(
                "train",
                "--dataset",
                slides.resolve("dataset.csv"),
                "--positive",
                "Tumour",
                "--patch",
                32,
                "--output",
                folder.resolve(name)),
            Stream.of(more))
        .toArray();
  }

  private byte[] weights(String name) throws IOException {
    try (var zip = new ZipFile(folder.resolve(name).toFile())) {
      return zip.getInputStream(zip.getEntry("saved_model/variables/variables.data-00000-of-00001"))
          .readAllBytes();
    }
  }

  @Test
  void aNetworkOnRgbFindsTheTumourOfANewPatient() {
    var announced = new Announcements();
    var run =
        announced.run(
            training(
                "m.zip", "--model", "convnext", "--bands", "rgb", "--epochs", 3, "--batch", 16));

    assertThat(run.text("validation")).as(run.err()).isEqualTo("by patient");
    assertThat(announced.text())
        .containsPattern("3 epochs of \\d+ steps, should take about .* GB of memory")
        .contains("waited");
    assertThat(folder.toFile().list()).containsOnly("m.zip");
    var test =
        Cli.ok(
            "evaluate",
            "--dataset",
            slides.resolve("dataset.csv"),
            "--model",
            folder.resolve("m.zip"),
            "--refine",
            false);
    assertThat(test.number("roc_area")).isGreaterThan(0.85);
  }

  @Test
  void aStoppedRunResumesToTheSameWeights() throws IOException {
    var options =
        new Object[] {"--model", "timesformer", "--side", 16, "--epochs", 3, "--steps", 4};
    Cli.ok(training("whole.zip", options));
    var stopping =
        new Announcements() {
          @Override
          public void update(String task, double fraction) {
            if (task.equals("Training") && fraction > 0.8) {
              throw new CancellationException();
            }
          }
        };

    assertThat(stopping.run(training("parts.zip", options)).err()).contains("Stopped");
    assertThat(folder.toFile().list()).containsOnly("whole.zip", "parts.zip.checkpoint");
    assertThat(Cli.refused(training("parts.zip", "--model", "vit")))
        .contains("parts.zip.checkpoint", "other slides or settings");

    var resuming = new Announcements();
    assertThat(resuming.run(training("parts.zip", options)).number("epochs")).isEqualTo(3);
    assertThat(resuming.text()).contains("Resuming after epoch 2");
    assertThat(weights("parts.zip")).isEqualTo(weights("whole.zip"));
    assertThat(folder.toFile().list()).containsOnly("whole.zip", "parts.zip");
  }

  @Test
  void aFrozenVideoModelTrainsOnOneSlideAndShowsItsAttentionByBand() throws IOException {
    var dataset =
        Files.writeString(
            slides.resolve("one.csv"),
            "image,labels,patient\nsimulated_slide_1.hdr,simulated_slide_1_truth.zip,A\n");
    var model = folder.resolve("m.zip");
    var run =
        Cli.ok(
            "train",
            "--dataset",
            dataset,
            "--positive",
            "Tumour",
            "--patch",
            16,
            "--model",
            "timesformer",
            "--weights",
            Fixtures.folder("timesformer"),
            "--frozen",
            true,
            "--frame_bands",
            1,
            "--side",
            32,
            "--epochs",
            1,
            "--steps",
            2,
            "--output",
            model);

    assertThat(run.text("validation")).isEqualTo("by spatial block");
    var curve =
        Cli.ok(
            "attention",
            "--input",
            slides.resolve("simulated_slide_2.hdr"),
            "--model",
            model,
            "--output",
            folder.resolve("a.hdr"));
    assertThat(curve.rows())
        .extracting(row -> row.get("wavelength_nm"))
        .containsExactly("460", "500", "540", "580", "620", "660", "700");
    var maps = Cubes.samples(folder.resolve("a.hdr"));
    assertThat(maps[0][0]).as("glass").isNaN();
    assertThat(maps[0][96 * 192 + 96]).as("tissue").isPositive();
  }

  @Test
  void aTimeSformerOnRgbHasAFrameForEachColour() {
    Cli.ok(
        training(
            "m.zip",
            "--model",
            "timesformer",
            "--bands",
            "rgb",
            "--frame_bands",
            1,
            "--side",
            16,
            "--epochs",
            1,
            "--steps",
            1));

    var curve =
        Cli.ok(
            "attention",
            "--input",
            slides.resolve("simulated_slide_5.hdr"),
            "--white",
            slides.resolve("simulated_white.hdr"),
            "--dark",
            slides.resolve("simulated_dark.hdr"),
            "--model",
            folder.resolve("m.zip"));

    assertThat(curve.rows()).extracting(row -> row.get("frame")).containsExactly("1", "2", "3");
  }

  @ParameterizedTest
  @CsvSource({
    "--model timesformer --size base --side 1024 --frame_bands 1, GB of memory",
    "--model vit --frozen true, needs pretrained",
    "--model vit --frame_bands 1, Only timesformer",
    "--model convnext --side 40, multiple of 16",
    "--model compact --size base, not for compact",
    "--model convnext --weights src/test/resources/networks/vit, 'holds a vit, not a convnext'",
    "--model vit --weights src/test/resources, no config.json"
  })
  void whatCannotWorkIsRefusedAtOnce(String options, String cause) {
    assertThat(Cli.refused(training("m.zip", (Object[]) options.split(" ")))).contains(cause);
    assertThat(folder).isEmptyDirectory();
  }
}
