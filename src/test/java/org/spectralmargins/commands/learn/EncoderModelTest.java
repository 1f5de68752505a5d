package org.spectralmargins.commands.learn;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.learn.model.ModelFile;
import org.spectralmargins.network.Fixtures;
import org.spectralmargins.testing.Announcements;
import org.spectralmargins.testing.Cli;

/**
 * The compact network on an encoder. The encoders are tiny and random, so the components must do
 * the telling.
 */
class EncoderModelTest {
  private static final Path ENCODERS = Path.of("src/test/resources/encoders");

  @TempDir static Path slides;
  @TempDir Path folder;

  @BeforeAll
  static void writeSlides() {
    Cli.ok("sample-slides", "--patients", 3, "--side", 192, "--bands", 7, "--output", slides);
  }

  @ParameterizedTest
  @CsvSource({"resnet, true", "dinov2, false"})
  void theModelFileHoldsItsEncoderAndNamesIt(String name, boolean frozen) throws IOException {
    var weights = Files.createDirectory(folder.resolve(name));
    for (var file : FileNames.list(ENCODERS.resolve(name))) {
      Files.copy(file, weights.resolve(file.getFileName()));
    }
    var model = folder.resolve("m.zip");
    var run =
        Cli.ok(
            "train",
            "--dataset",
            slides.resolve("dataset.csv"),
            "--positive",
            "Tumour",
            "--weights",
            weights,
            "--frozen",
            frozen,
            "--epochs",
            2,
            "--output",
            model);
    Files.delete(weights.resolve("model.safetensors"));

    assertThat(run.err()).contains("weights of " + name);
    assertThat(ModelFile.readCard(model).pretrained()).isEqualTo(name);
    assertThat(
            Cli.ok(
                    "evaluate",
                    "--dataset",
                    slides.resolve("dataset.csv"),
                    "--model",
                    model,
                    "--allow_seen",
                    true)
                .number("roc_area"))
        .isGreaterThan(0.85);
  }

  @Test
  void crossValidationTakesTheKeysOfTraining() {
    var announced = new Announcements();
    var run =
        announced.run(
            "evaluate",
            "--dataset",
            slides.resolve("dataset.csv"),
            "--positive",
            "Tumour",
            "--model",
            "vit",
            "--weights",
            Fixtures.folder("vit"),
            "--frozen",
            true,
            "--patch",
            32,
            "--epochs",
            1,
            "--steps",
            3,
            "--batch",
            4,
            "--refine",
            false);
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(announced.text()).contains("1 epochs of 3 steps");
    assertThat(
            Cli.refused(
                "evaluate",
                "--dataset",
                slides.resolve("dataset.csv"),
                "--positive",
                "Tumour",
                "--model",
                "tree",
                "--rate",
                0.1))
        .contains("not for tree");
  }

  @ParameterizedTest
  @CsvSource({
    "compact, src/test/resources/networks/timesformer, no encoder of colour pictures",
    "vit, src/test/resources/encoders/registers, only as the encoder of compact",
    "convnext, src/test/resources/encoders/resnet, holds a resnet"
  })
  void weightsOfAnotherKindAreRefused(String kind, String weights, String cause) {
    assertThat(
            Cli.refused(
                "train",
                "--dataset",
                slides.resolve("dataset.csv"),
                "--positive",
                "Tumour",
                "--model",
                kind,
                "--weights",
                weights,
                "--output",
                folder.resolve("m.zip")))
        .contains(cause);
  }
}
