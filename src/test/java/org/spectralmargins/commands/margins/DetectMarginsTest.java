package org.spectralmargins.commands.margins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.spectralmargins.testing.Painting.Paint.NORMAL;
import static org.spectralmargins.testing.Painting.Paint.TUMOUR;
import static org.spectralmargins.testing.Painting.disc;

import ij.gui.Roi;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.labels.RoiSetFile;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Painting;

class DetectMarginsTest {
  private static final Painting RING =
      new Painting(300, 250)
          .fill(NORMAL, 16, 16, 268, 218)
          .fill(TUMOUR, disc(140, 125, 80))
          .fill(NORMAL, disc(140, 125, 30));

  @TempDir Path folder;

  private String refusal(Path input, Path model) {
    var message =
        Cli.refused(
            "detect", "--input", input, "--model", model, "--output", folder.resolve("out"));
    assertThat(folder.resolve("out")).doesNotExist();
    return message;
  }

  @Test
  void rawCountsGiveFilesThatAgreeWithTheTruthAndEachOther() throws IOException {
    var transmittance = RING.cube().load(Progress.Task.NONE);
    Cubes.Formula lamp = (x, y, band) -> 2000 + 100 * band - x;
    var raw =
        Cubes.counts(
            300, 250, 8, (x, y, b) -> 100 + lamp.at(x, y, b) * transmittance[b][y * 300 + x]);
    var input =
        Cubes.save(
            raw.withMetadata(raw.metadata().withPixelSizeUm(2)), folder.resolve("a&b (1).hdr"));
    var white =
        Cubes.save(
            Cubes.counts(300, 1, 8, (x, y, b) -> 100 + lamp.at(x, y, b)),
            folder.resolve("white.hdr"));
    var dark = Cubes.save(Cubes.counts(1, 1, 8, (x, y, b) -> 100), folder.resolve("dark.hdr"));
    var truth = Cubes.save(RING.labels(), folder.resolve("truth.tif"));
    var out = folder.resolve("new/out");

    var run =
        Cli.ok(
            "detect",
            "--input",
            input,
            "--white",
            white,
            "--dark",
            dark,
            "--model",
            Painting.model(),
            "--output",
            out);

    assertThat(run.text("unit")).isEqualTo("mm");
    assertThat(run.number("area"))
        .isCloseTo(Math.PI * (0.16 * 0.16 - 0.06 * 0.06), withinPercentage(5));
    assertThat(run.number("clearance")).isCloseTo(0.002 * (125 - 80 - 16), within(0.005));
    assertThat(out.resolve("summary.csv")).hasContent(run.out());
    assertThat(Cli.rowsOf(Files.readString(out.resolve("patches.csv"))).get(0))
        .containsOnlyKeys("x", "y", "probability");

    var probability = CubeFiles.open(out.resolve("probability.tif"));
    assertThat(probability.shape()).isEqualTo("300 x 250 x 1");
    assertThat(probability.metadata().pixelSizeUm()).isCloseTo(2, within(1e-5));
    var values = probability.load(Progress.Task.NONE)[0];
    assertThat(values[0]).isNaN();
    assertThat(values[125 * 300 + 85]).isGreaterThan(0.8f);
    assertThat(values[125 * 300 + 140]).isLessThan(0.2f);

    for (var name : List.of("mask.tif", "margin.zip", "margin.geojson", "")) {
      var scores =
          Cli.ok("compare", "--predicted", out.resolve(name), "--truth", truth, "--positive", 2);
      assertThat(scores.number("jaccard")).as(name).isGreaterThan(0.94);
      assertThat(scores.text("unit")).isEqualTo("mm");
      var twin =
          Cli.ok("compare", "--predicted", out.resolve(name), "--truth", out.resolve("mask.tif"));
      assertThat(twin.number("jaccard")).as(name).isGreaterThan(0.999);
    }

    var rois = RoiSetFile.readRois(out.resolve("margin.zip"));
    assertThat(rois).extracting(Roi::getName).containsExactly("margin-1", "clearance");
    assertThat(rois.get(0).contains(140, 125)).isFalse();
    assertThat(rois.get(0).contains(85, 125)).isTrue();
    assertThat(rois.get(1).getLength() * 0.002).isCloseTo(run.number("clearance"), within(1e-5));
    assertThat(Files.readString(out.resolve("report.html")))
        .contains("a&amp;b (1).hdr", "data:image/png;base64,")
        .doesNotContain("a&b", "http:", "https:");
  }

  @Test
  void refusesRawCounts() throws IOException {
    var raw =
        Cubes.save(Cubes.counts(64, 64, 8, (x, y, band) -> 900 + x), folder.resolve("raw.hdr"));

    assertThat(refusal(raw, Painting.model())).contains("raw.hdr", "raw counts", "model.zip");
  }

  @Test
  void refusesOtherWavelengths() throws IOException {
    var cube = RING.cube();
    var infrared = IntStream.range(0, 8).mapToObj(band -> Channel.at(1100 + 50 * band)).toList();
    var input =
        Cubes.save(
            cube.withMetadata(cube.metadata().withChannels(infrared)), folder.resolve("swir.hdr"));
    var narrow = Cubes.save(cube.select(1, 2, 3, 4, 5, 6), folder.resolve("narrow.hdr"));
    var sparse = Cubes.save(cube.select(0, 4, 7), folder.resolve("sparse.hdr"));

    assertThat(refusal(input, Painting.model())).contains("swir.hdr", "1100-1450 nm", "450-700 nm");
    assertThat(refusal(narrow, Painting.model())).contains("other wavelengths");
    assertThat(refusal(sparse, Painting.model())).contains("other wavelengths");
  }

  @Test
  void refusesAnotherMagnification() throws IOException {
    var cube = RING.cube();
    var input =
        Cubes.save(
            cube.withMetadata(cube.metadata().withPixelSizeUm(0.5)), folder.resolve("40x.hdr"));

    assertThat(refusal(input, Painting.model())).contains("40x.hdr", "0.5 um", "2 um");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "card.json | {\"formatVersion\": 99} | newer Spectral Margins",
        "card.json | {\"formatVersion\": 1} | incomplete",
        "card.json | [not json | damaged",
        "saved_model/saved_model.pb | not a graph | cannot be read as a model",
        "../escaped.txt | text | outside"
      })
  void refusesADamagedModel(String entry, String content, String cause) throws IOException {
    var damaged = folder.resolve("damaged.zip");
    try (var in = new ZipFile(Painting.model().toFile());
        var out = new ZipOutputStream(Files.newOutputStream(damaged))) {
      for (var part : in.stream().filter(part -> !part.getName().equals(entry)).toList()) {
        out.putNextEntry(new ZipEntry(part.getName()));
        in.getInputStream(part).transferTo(out);
      }
      out.putNextEntry(new ZipEntry(entry));
      out.write(content.getBytes(UTF_8));
    }

    assertThat(refusal(Cubes.save(RING.cube(), folder.resolve("a.hdr")), damaged))
        .contains("damaged.zip", cause);
  }

  @Test
  void neverOverwritesItsInput() throws IOException {
    var input = Cubes.save(RING.cube(), folder.resolve("probability.tif"));
    var before = Files.readAllBytes(input);

    assertThat(
            Cli.refused(
                "detect", "--input", input, "--model", Painting.model(), "--output", folder))
        .contains("is an input");
    assertThat(input).hasBinaryContent(before);
    assertThat(folder.toFile().list()).containsExactly("probability.tif");
  }
}
