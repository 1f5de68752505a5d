package org.spectralmargins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;

/** What version 0.1.0 wrote still opens, and its methods still give the results that it gave. */
class ReleasedFilesTest {
  private static final Path RELEASED = Path.of("src/test/resources/released/0.1.0");
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "compact",
        "timesformer",
        "convnext",
        "vit",
        "tree",
        "mlp",
        "cnn1d",
        "mueller_tree"
      })
  void aModelGivesItsProbabilities(String kind) {
    assertProbabilities(RELEASED.resolve(kind + ".zip"), kind);
  }

  @ParameterizedTest
  @CsvSource({"tree, 1", "convnext, 2"})
  void theSameTrainingGivesTheSameModel(String kind, int epochs) {
    train(kind, epochs);

    assertProbabilities(folder.resolve("model.zip"), kind);
  }

  @ParameterizedTest
  @CsvSource({"mlp, 0.7904, 0.7458", "cnn1d, 0.7874, 0.6920"})
  void theSameTrainingGivesTheSameValidation(String kind, double accuracy, double rocArea) {
    var run = train(kind, 3);

    assertThat(run.number("accuracy")).isCloseTo(accuracy, within(0.002));
    assertThat(run.number("roc_area")).isCloseTo(rocArea, within(0.002));
  }

  @ParameterizedTest
  @CsvSource({
    "convnext, false, 0.012288, 0.013312",
    "convnext, true, 0.025224, 0",
    "tree, false, 0.008076, 0.008192",
    "tree, true, 0.01384, 0.001867"
  })
  void aModelGivesItsAreas(String kind, boolean refine, double margin, double foci) {
    var run = detect(RELEASED.resolve(kind + ".zip"), "slide.tif", refine);

    assertThat(run.number("area")).isCloseTo(margin, within(refine ? 5e-4 : 1e-9));
    assertThat(run.number("foci_area")).isCloseTo(foci, within(refine ? 5e-4 : 1e-9));
  }

  @Test
  void aStackKeepsItsMetadata() {
    var slide = CubeFiles.open(RELEASED.resolve("slide.tif")).metadata();

    assertThat(slide.wavelengthsNm()).containsExactly(460, 508, 556, 604, 652, 700);
    assertThat(slide.pixelSizeUm()).isEqualTo(2);
    assertThat(slide.isSimulated()).isTrue();
  }

  @Test
  void aScanOpensAsItsMosaic() {
    var mosaic = CubeFiles.open(RELEASED.resolve("scan"));
    double sum = 0;
    for (var band : mosaic.load(Progress.Task.NONE)) {
      sum += IntStream.range(0, band.length).mapToDouble(i -> band[i]).sum();
    }

    assertThat(mosaic.shape()).isEqualTo("182 x 182 x 16");
    assertThat(sum / (182 * 182 * 16)).isCloseTo(0.5358704, within(1e-6));
  }

  @Test
  void aCalibrationGivesItsMatrices() {
    var calibration = RELEASED.resolve("calibration");
    Cli.ok(
        "mueller",
        "--input=" + calibration.resolve("intensities.tif"),
        "--dark=" + calibration.resolve("dark.tif"),
        "--analyzer=" + calibration.resolve("A.csv"),
        "--generator=" + calibration.resolve("W.csv"),
        "--output=" + folder.resolve("mueller.tif"));

    var expected = Cubes.samples(RELEASED.resolve("mueller.tif"));
    var actual = Cubes.samples(folder.resolve("mueller.tif"));
    for (int element = 0; element < 16; element++) {
      assertThat(actual[element]).containsExactly(expected[element], within(0.05f));
    }
  }

  @Test
  void aProfileDrivesItsSimulator() {
    var field = folder.resolve("field.hdr");
    Cli.ok("snap", "--microscope", RELEASED.resolve("profile.json"), "--output", field);

    assertThat(CubeFiles.open(field).shape()).startsWith("96 x 96");
  }

  private Cli train(String kind, int epochs) {
    return Cli.ok(
        "train",
        "--dataset=test-images/dataset.csv",
        "--positive=Tumour",
        "--model=" + kind,
        "--epochs=" + epochs,
        "--output=" + folder.resolve("model.zip"));
  }

  private Cli detect(Path model, String image, boolean refine) {
    return Cli.ok(
        "detect",
        "--input=" + RELEASED.resolve(image),
        "--model=" + model,
        "--refine=" + refine,
        "--output=" + folder);
  }

  private void assertProbabilities(Path model, String kind) {
    detect(model, kind.startsWith("mueller") ? "mueller.tif" : "slide.tif", false);

    var expected = Cubes.samples(RELEASED.resolve(kind + "_probability.tif"))[0];
    var actual = Cubes.samples(folder.resolve("probability.tif"))[0];
    var differences =
        IntStream.range(0, expected.length)
            .mapToDouble(i -> Math.abs(actual[i] - expected[i]))
            .filter(Double::isFinite)
            .summaryStatistics();
    long classified = IntStream.range(0, expected.length).filter(i -> expected[i] >= 0).count();
    assertThat(differences.getMax()).isLessThan(0.02);
    assertThat(differences.getCount()).isGreaterThan(classified * 99 / 100);
  }
}
