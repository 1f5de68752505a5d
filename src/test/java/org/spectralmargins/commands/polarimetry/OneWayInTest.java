package org.spectralmargins.commands.polarimetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Region;
import org.spectralmargins.polarimetry.Matrix4;
import org.spectralmargins.polarimetry.Optics;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;

/** However a Mueller image is stored, every command gives the same results or names the key. */
class OneWayInTest {
  private static final Discs DISC = new Discs(4);
  @TempDir static Path shared;
  @TempDir Path folder;

  @BeforeAll
  static void train() throws IOException {
    for (int wavelengths : new int[] {1, 3}) {
      Cli.ok(
          "train",
          "--dataset",
          Discs.dataset(shared, wavelengths),
          "--positive",
          2,
          "--model",
          "tree",
          "--pixels",
          5000,
          "--output",
          shared.resolve(wavelengths + ".zip"));
    }
  }

  private List<Object[]> commands(Path input, int wavelengths) {
    return List.of(
        new Object[] {"detect", "--input", input, "--model", shared.resolve(wavelengths + ".zip")},
        new Object[] {"decompose", "--input", input, "--output", folder.resolve("maps.hdr")},
        new Object[] {"matrix", "--input", input},
        new Object[] {"mosaic", "--input", input, "--output", folder.resolve("mosaic.png")},
        new Object[] {"augment", "--input", input, "--output", folder.resolve("changed.hdr")});
  }

  private void assertAsClean(Path input, int wavelengths, Object... keys) {
    var clean =
        commands(
            Cubes.save(DISC.image(wavelengths, m -> m), folder.resolve("clean.hdr")), wavelengths);
    var columns = List.of("area", "mean_linear_retardance_deg");
    for (int i = 0; i < columns.size(); i++) {
      assertThat(
              Cli.ok(Matrices.with(keys, commands(input, wavelengths).get(i)))
                  .number(columns.get(i)))
          .isCloseTo(Cli.ok(clean.get(i)).number(columns.get(i)), withinPercentage(0.1));
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 0.01", "1, 1", "3, 1", "1, 2.5", "1, 12", "1, 100", "3, 5e4"})
  void anImageThatIsDividedByM00IsRefusedUntilThatIsSaid(int wavelengths, double brightness) {
    var file =
        Cubes.save(
            DISC.image(wavelengths, m -> Discs.divided(m, brightness)), folder.resolve("m.tif"));
    commands(file, wavelengths)
        .forEach(each -> assertThat(Cli.refused(each)).contains("\"normalized\""));
    assertAsClean(file, wavelengths, "--normalized", true);
    assertAsClean(
        Cubes.save(
            DISC.image(wavelengths, m -> Matrix4.scale(m, brightness)),
            folder.resolve("plain.tif")),
        wavelengths);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.2, 1, 10, 60})
  void soIsOneThatFillsTheField(double brightness) {
    var image = DISC.image(1, m -> Discs.divided(m, brightness)).crop(new Region(20, 20, 56, 56));
    assertThat(Cli.refused("matrix", "--input", Cubes.save(image, folder.resolve("m.tif"))))
        .contains("\"normalized\"");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void backscatterIsRefusedUntilItsFrameIsGivenAndThenStatesIt(int wavelengths) {
    var file =
        Cubes.save(
            DISC.image(wavelengths, m -> Matrix4.product(Optics.mirror(), m)),
            folder.resolve("m.tif"));
    commands(file, wavelengths)
        .forEach(each -> assertThat(Cli.refused(each)).contains("\"frame\""));
    assertAsClean(file, wavelengths, "--frame", "mirror");
    var asMeasured =
        Cli.ok(
            Matrices.with(
                new Object[] {"--frame", "as-measured"}, commands(file, wavelengths).get(1)));
    assertThat(asMeasured.number("mean_retardance_deg")).isGreaterThan(150);
    assertThat(asMeasured.err()).contains("180 degrees minus the truth");

    var converted = folder.resolve("converted.tif");
    Cli.ok("convert", "--input", file, "--frame", "mirror", "--output", converted);
    assertAsClean(converted, wavelengths);
    assertAsClean(converted, wavelengths, "--frame", "mirror");
  }

  @Test
  void aDatasetSaysItForEachRow() throws IOException {
    Cubes.save(DISC.labels(), folder.resolve("labels.tif"));
    Cubes.save(DISC.image(1, m -> Matrix4.product(Optics.mirror(), m)), folder.resolve("a.tif"));
    Cubes.save(DISC.image(1, m -> Discs.divided(m, 1)), folder.resolve("b.tif"));
    var dataset = folder.resolve("d.csv");
    Object[] train = {
      "train",
      "--dataset",
      dataset,
      "--positive",
      2,
      "--model",
      "tree",
      "--output",
      folder.resolve("t.zip")
    };
    var rows =
        """
        image,labels,patient,Frame,normalized,order
        a.tif,labels.tif,a,%s,,1
        b.tif,labels.tif,b,,%s,2
        """;
    Files.writeString(dataset, rows.formatted("", "TRUE"));
    assertThat(Cli.refused(train)).contains("a.tif", "\"frame\"");
    Files.writeString(dataset, rows.formatted("mirror", ""));
    assertThat(Cli.refused(train)).contains("b.tif", "\"normalized\"");
    Files.writeString(dataset, rows.formatted("back", ""));
    assertThat(Cli.refused(train)).contains("Line 2", "as-measured or mirror");
    Files.writeString(dataset, rows.formatted("Mirror", "TRUE"));
    assertThat(Cli.ok(train).number("accuracy")).isGreaterThan(0.99);
  }

  @Test
  void unnamedColumnsAndSeparateFilesAreReadByEveryCommand() {
    var image = DISC.image(3, m -> m);
    var byColumns =
        image.select(
            IntStream.range(0, 48).map(k -> k / 16 * 16 + Matrix4.transposed(k % 16)).toArray());
    var flat =
        Cubes.save(
            byColumns.withMetadata(byColumns.metadata().withChannels(Channel.allNumbered(48))),
            folder.resolve("flat.tif"));
    assertAsClean(flat, 3, "--order", "column-major", "--wavelengths", "500 550 600");
    for (int k = 0; k < 48; k++) {
      var name = "%s_M%s%s.tif".formatted(500 + k / 16 * 50, k % 16 / 4 + 1, k % 4 + 1);
      Cubes.save(image.select(k), folder.resolve(name));
    }
    assertAsClean(folder.resolve("{nm}_M23.tif"), 3, "--wavelengths", "500-600:50");
  }

  @ParameterizedTest
  @CsvSource({
    "retardance, 3, retardance_deg",
    "'m11, m22 m33 m23;m32 m13', 18, m(23|32|13|22|33)",
    "derived differential.linear_retardance azimuth_spread_deg, 18, .*retardance_deg",
    "depolarization, 3, depolarization"
  })
  void featuresAreAnyElementsAndMaps(String features, int count, String asked) {
    var model = folder.resolve("model.zip");
    var run =
        Cli.ok(
            "train",
            "--dataset",
            shared.resolve("3.csv"),
            "--positive",
            2,
            "--model",
            "tree",
            "--pixels",
            2000,
            "--depth",
            1,
            "--features",
            features,
            "--output",
            model);
    assertThat(run.number("feature_count")).isEqualTo(count);
    assertThat(Cli.ok("rules", "--model", model).text("rule"))
        .matches("if \\d+ nm " + asked + " .*");
    // The lesion depolarizes as the rest does.
    assertThat(run.number("roc_area") > 0.95).isEqualTo(!features.equals("depolarization"));
    Cli.ok("detect", "--input", shared.resolve("3_0.hdr"), "--model", model);
  }

  @ParameterizedTest
  @CsvSource({
    "tree, m44, no feature \"m44\"",
    "tree, bands, not a slide's bands",
    "convnext, auto, not a slide's bands"
  })
  void whatWouldMisreadMatricesIsRefused(String kind, String features, String message) {
    assertThat(
            Cli.refused(
                "train",
                "--dataset",
                shared.resolve("3.csv"),
                "--positive",
                2,
                "--model",
                kind,
                "--features",
                features,
                "--output",
                folder.resolve("model.zip")))
        .contains(message);
  }

  @Test
  void mapsAtSeveralWavelengthsAreNoSpectrumToInterpolate() throws IOException {
    var maps = folder.resolve("maps.hdr");
    Cli.ok(
        "decompose",
        "--input",
        shared.resolve("3_0.hdr"),
        "--method",
        "differential",
        "--output",
        maps);
    var dataset =
        Files.writeString(
            folder.resolve("d.csv"),
            "image,labels,patient\nmaps.hdr,%s,a\n".formatted(shared.resolve("3_0_labels.tif")));
    var model = folder.resolve("model.zip");
    Cli.ok(
        "train",
        "--dataset",
        dataset,
        "--positive",
        2,
        "--model",
        "tree",
        "--depth",
        1,
        "--output",
        model);
    assertThat(Cli.ok("rules", "--model", model).text("rule")).contains("retardance");
  }

  @Test
  void undefinedPixelsAreCountedForEachMap() {
    var over = Optics.polarizer(0);
    over[1] *= 1.02;
    var file =
        Cubes.save(
            Matrices.image(List.of(over, Optics.retarder(0, 0), new double[16])),
            folder.resolve("m.tif"));
    assertThat(
            Cli.ok("decompose", "--input", file, "--output", folder.resolve("o.tif")).rows().get(0))
        .containsAllEntriesOf(
            Map.of(
                "undefined", "2",
                "undefined_diattenuation", "1",
                "undefined_retardance_deg", "2",
                "undefined_azimuth_deg", "3"));
  }
}
