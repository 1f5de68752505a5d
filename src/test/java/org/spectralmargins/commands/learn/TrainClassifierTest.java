package org.spectralmargins.commands.learn;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.awt.Rectangle;
import java.awt.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.labels.RoiSetFile;
import org.spectralmargins.learn.model.ModelFile;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Painting;

class TrainClassifierTest {
  @TempDir Path folder;

  @BeforeEach
  void writeSlides() throws IOException {
    Cubes.save(Painting.forTraining().cube(), folder.resolve("slide.hdr"));
    Cubes.save(Painting.forTraining().labels(), folder.resolve("labels.tif"));
    rois(
        "two.zip",
        "Tumour",
        new Rectangle(155, 15, 25, 90),
        "normal",
        new Rectangle(20, 140, 200, 35));
  }

  private void rois(String file, String firstName, Shape first, String secondName, Shape second)
      throws IOException {
    var outlines =
        List.of(
            new Outline(firstName, first, Color.RED), new Outline(secondName, second, Color.RED));
    RoiSetFile.write(outlines, Optional.empty(), folder.resolve(file));
  }

  private Object[] train(String csv, Object... more) throws IOException {
    var dataset = Files.writeString(folder.resolve("dataset.csv"), csv);
    return Stream.concat(
            Stream.of("train", "--dataset", dataset, "--output", folder.resolve("m.zip")),
            Stream.of(more))
        .toArray();
  }

  private String refusal(String csv, Object... more) throws IOException {
    var message = Cli.refused(train(csv, more));
    assertThat(folder.toFile().list())
        .noneMatch(name -> name.equals("m.zip") || name.startsWith("."));
    return message;
  }

  @Test
  void holdsOutWholePatientsAndLearnsThreeClasses() throws IOException {
    var fat = new Painting(128, 128).fill(Painting.Paint.NORMAL, 8, 8, 112, 112).cube();
    Cubes.save(
        fat.map(
            fat.metadata(),
            (band, samples, count) -> {
              for (int i = 0; i < count; i++) {
                samples[i] = (float) Math.pow(Math.max(0, samples[i]), band % 2 == 0 ? 4 : 1);
              }
            }),
        folder.resolve("other.hdr"));
    var csv =
        """
        image,labels,patient,class,split
        slide.hdr,two.zip,A,,
        other.hdr,,a,Cartilage,
        slide.hdr,two.zip,B,,validation
        slide.hdr,two.zip,C,,test
        """;

    var run = Cli.ok(train(csv, "--positive", "tumour", "--epochs", 2, "--patch", 16, "--seed", 7));

    var card = ModelFile.readCard(folder.resolve("m.zip"));
    assertThat(card.classes()).containsExactly("Tumour", "normal", "Cartilage");
    assertThat(card.patients()).containsExactly("A");
    assertThat(card.validation().patients()).containsExactly("B");
    assertThat(card.input().wavelengthsNm()).hasSize(8).startsWith(450).endsWith(700);
    assertThat(card.input().pixelSizeUm()).isEqualTo(2);
    assertThat(card.seed()).isEqualTo(7);
    assertThat(run.text("validation")).isEqualTo("by patient");
    assertThat(run.number("accuracy")).isGreaterThan(0.95);
  }

  @Test
  void onePatientIsValidatedByBlockAndASeedRepeats() throws IOException {
    var arguments =
        train(
            "image,labels,patient\nslide.hdr,labels.tif,A\n",
            "--positive",
            2,
            "--epochs",
            1,
            "--patch",
            16);

    var run = Cli.ok(arguments);
    var first = ModelFile.readCard(folder.resolve("m.zip"));
    Cli.ok(arguments);

    assertThat(run.text("validation")).isEqualTo("by spatial block");
    assertThat(run.err()).contains("too few patients");
    assertThat(ModelFile.readCard(folder.resolve("m.zip")))
        .usingRecursiveComparison()
        .isEqualTo(first);
  }

  @Test
  void refusesOneClass() throws IOException {
    rois(
        "one.zip",
        "Tumour",
        new Rectangle(20, 20, 40, 40),
        "tumour-1",
        new Rectangle(90, 20, 40, 40));

    assertThat(refusal("image,labels,patient\nslide.hdr,one.zip,A\n", "--positive", "Tumour"))
        .contains("dataset.csv", "only one class");
  }

  @Test
  void refusesAutomaticNames() throws IOException {
    rois(
        "auto.zip",
        "Tumour",
        new Rectangle(20, 20, 40, 40),
        "0040-0110",
        new Rectangle(90, 20, 40, 40));

    assertThat(refusal("image,labels,patient\nslide.hdr,auto.zip,A\n", "--positive", "Tumour"))
        .contains("auto.zip", "0040-0110");
  }

  @Test
  void refusesLabelsOutsideTheImage() throws IOException {
    rois(
        "far.zip",
        "Tumour",
        new Rectangle(20, 20, 40, 40),
        "Normal",
        new Rectangle(900, 20, 40, 40));

    assertThat(refusal("image,labels,patient\nslide.hdr,far.zip,A\n", "--positive", "Tumour"))
        .contains("far.zip", "outside", "Line 2");
  }

  @Test
  void neverGuessesThePositiveClass() throws IOException {
    var csv = "image,labels,patient\nslide.hdr,two.zip,A\n";

    assertThat(refusal(csv)).contains("positive", "Tumour, normal");
    assertThat(refusal(csv, "--positive", "Tumor")).contains("no \"Tumor\"");
  }

  @Test
  void refusesAPatientInTwoSplits() throws IOException {
    var csv = "image,labels,patient,split\nslide.hdr,two.zip,A,train\nslide.hdr,two.zip,a,test\n";

    assertThat(refusal(csv, "--positive", "Tumour")).contains("patient A", "two splits");
  }

  @Test
  void neverOverwritesItsLabels() throws IOException {
    var dataset =
        Files.writeString(
            folder.resolve("dataset.csv"), "image,labels,patient\nslide.hdr,two.zip,A\n");

    assertThat(
            Cli.refused(
                "train",
                "--dataset",
                dataset,
                "--positive",
                "Tumour",
                "--output",
                folder.resolve("two.zip")))
        .contains("two.zip", "is an input");
  }

  @Test
  void refusesAPatchLargerThanTheImages() throws IOException {
    assertThat(
            refusal(
                "image,labels,patient\nslide.hdr,two.zip,A\n",
                "--positive",
                "Tumour",
                "--patch",
                300))
        .contains("300 pixels");
  }

  @ParameterizedTest
  @ValueSource(strings = {"compact", "convnext", "tree"})
  void aBandThatIsDeadInTrainingIsLeftOutOfTheModel(String kind) throws IOException {
    var clean = Painting.forTraining().cube();
    var samples = clean.load(Progress.Task.NONE);
    Arrays.fill(samples[7], Float.NaN);
    Cubes.save(Cube.of(256, 192, clean.metadata(), samples), folder.resolve("dead.hdr"));
    var brief =
        kind.equals("tree")
            ? List.of()
            : kind.equals("compact")
                ? List.of("--epochs", 1)
                : List.of("--epochs", 1, "--steps", 2);
    var keys = Stream.concat(Stream.of("--positive", 2, "--model", kind), brief.stream());

    Cli.ok(train("image,labels,patient\ndead.hdr,labels.tif,A\n", keys.toArray()));

    assertThat(ModelFile.readCard(folder.resolve("m.zip")).input().wavelengthsNm()).hasSize(7);
  }
}
