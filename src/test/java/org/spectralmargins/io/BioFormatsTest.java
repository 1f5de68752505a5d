package org.spectralmargins.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Overview;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.ome.BioFormats;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Painting;
import org.spectralmargins.testing.SharedData;

class BioFormatsTest {
  @TempDir Path folder;

  private static void needsBioFormats() {
    assumeTrue(BioFormats.isInstalled(), "Bio-Formats is absent; set -Dmargins.bioformats");
  }

  /** Bio-Formats makes up the pixels of such a file from its name. */
  private Path fake(String keys) throws IOException {
    needsBioFormats();
    return Files.createFile(folder.resolve("made&" + keys + ".fake"));
  }

  private static Cube ramp(SampleType type) {
    boolean signed = type.name().matches("INT.*|FLOAT.*");
    var cube =
        Cubes.of(
            601,
            300,
            4,
            (x, y, b) ->
                (x + 2 * y + 7 * b) % 250 - (signed ? 100 : 0) + (type.isInteger() ? 0 : 0.25));
    var channels = new ArrayList<>(cube.metadata().channels());
    channels.set(1, new Channel("<caf\u00e9> & \"x\"", 533.25, false));
    return cube.withMetadata(
        cube.metadata()
            .withChannels(channels)
            .withPixelSizeUm(0.556)
            .asSimulated()
            .withEncoding(Encoding.of(type).withScaleFactor(200)));
  }

  @ParameterizedTest
  @EnumSource(names = {"UINT8", "INT16", "UINT16", "INT32", "FLOAT32", "FLOAT64"})
  void anOmeTiffReadsBackExactly(SampleType type) {
    needsBioFormats();
    var input = Cubes.save(ramp(type), folder.resolve("in.hdr"));
    var output = folder.resolve("my out [1].ome.tif");
    Cli.ok("convert", "--input", input, "--output", output);
    var before = CubeFiles.open(input).metadata();
    var after = CubeFiles.open(output).metadata();
    assertThat(Arrays.deepEquals(Cubes.samples(output), Cubes.samples(input))).isTrue();
    assertThat(after.wavelengthsNm()).isEqualTo(before.wavelengthsNm());
    assertThat(after.usableChannels()).containsExactly(0, 2, 3);
    assertThat(after.channels().get(1).name()).contains("<caf\u00e9> & \"x\"");
    assertThat(after.encoding()).isEqualTo(before.encoding());
    assertThat(after.pixelSizeUm()).isEqualTo(0.556);
    assertThat(after.isSimulated()).isTrue();
  }

  @Test
  void thePyramidHoldsMeans() {
    needsBioFormats();
    Cubes.save(
        Cubes.of(600, 520, 2, (x, y, b) -> x == 0 && y < 2 ? Double.NaN : x + 1000 * y + b),
        folder.resolve("a.ome.tif"));
    var half = CubeFiles.open(folder.resolve("a.ome.tif#resolution=2"));
    assertThat(half.shape()).isEqualTo("300 x 260 x 2");
    assertThat(half.read(new Region(0, 0, 1, 1))[1][0]).isEqualTo(1 + 500 + 1);
    assertThat(half.read(new Region(299, 259, 1, 1))[1][0]).isEqualTo(598.5f + 518_500 + 1);
    var overview = Overview.of(CubeFiles.open(folder.resolve("a.ome.tif")), 4);
    assertThat(overview.read(new Region(100, 70, 1, 1))[0][0]).isEqualTo(401.5f + 281_500);
    assertThat(Cli.refused("info", "--input", folder.resolve("a.ome.tif#resolution=4")))
        .contains("no resolution 4, only 3");
  }

  @Test
  void pythonsTifffileReadsTheSameSamples() throws Exception {
    var python = System.getProperty("margins.python", "");
    assumeTrue(!python.isEmpty(), "no Python with tifffile; set -Dmargins.python");
    var counts = Cubes.counts(601, 300, 3, (x, y, b) -> (x + 2 * y + 7 * b) % 250);
    Cubes.save(
        counts.withMetadata(counts.metadata().withPixelSizeUm(0.5)),
        folder.resolve("cube.ome.tif"));
    Cubes.save(counts.withMetadata(counts.metadata().deriveRgb()), folder.resolve("rgb.ome.tif"));
    Cubes.save(Cubes.counts(2100, 2000, 3, (x, y, b) -> x + 3 * y + b), folder.resolve("wide.tif"));
    var script =
        """
        import numpy, tifffile
        y, x = numpy.mgrid[:2000, :2100]
        pages = tifffile.TiffFile("wide.tif").pages
        print([numpy.array_equal(page.asarray(), x + 3 * y + b) for b, page in enumerate(pages)])
        band, y, x = numpy.mgrid[:3, :300, :601]
        for name in "cube", "rgb":
            file = tifffile.TiffFile(name + ".ome.tif")
            series = file.series[0]
            samples = numpy.moveaxis(series.asarray(), -1 if name == "rgb" else 0, 0)
            same = numpy.array_equal(samples, (x + 2 * y + 7 * band) % 250)
            print(file.is_ome, series.axes, series.dtype, same, series.levels[-1].asarray().shape)
        """;
    var process =
        new ProcessBuilder(python, "-c", script)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    assertThat(process.inputReader(UTF_8).lines())
        .containsExactly(
            "[True, True, True]",
            "True CYX uint16 True (3, 75, 151)",
            "True YXS uint8 True (75, 151, 3)");
  }

  @Test
  void anAperioSlideOpensConvertsAndIsClassified() throws IOException {
    needsBioFormats();
    var slide = SharedData.path("slide/CMU-1-Small-Region.svs");
    assertThat(Cli.ok("info", "--input", slide).rows().get(0))
        .containsAllEntriesOf(
            Map.of("width", "2220", "height", "2967", "bands", "3", "pixel_size_um", "0.499"));
    Cli.ok("convert", "--input", slide, "--output", folder.resolve("copy.ome.tif"));
    var middle = new Region(900, 1000, 500, 500);
    var copy = CubeFiles.open(folder.resolve("copy.ome.tif"));
    assertThat(copy.metadata().isRgb()).isTrue();
    assertThat(Arrays.deepEquals(copy.read(middle), CubeFiles.open(slide).read(middle))).isTrue();

    var picture = Colors.picture(Painting.forTraining().cube());
    Cubes.save(
        picture.withMetadata(picture.metadata().withPixelSizeUm(0.9)), folder.resolve("rgb.tif"));
    Cubes.save(Painting.forTraining().labels(), folder.resolve("labels.tif"));
    var dataset =
        Files.writeString(folder.resolve("d.csv"), "image,labels,patient\nrgb.tif,labels.tif,A\n");
    var model = folder.resolve("rgb.zip");
    Cli.ok(
        "train",
        "--dataset",
        dataset,
        "--positive",
        2,
        "--patch",
        16,
        "--epochs",
        1,
        "--output",
        model);
    var run =
        Cli.ok(
            "detect",
            "--input",
            slide,
            "--model",
            model,
            "--refine",
            false,
            "--output",
            folder.resolve("out"));
    assertThat(run.text("unit")).isEqualTo("mm");
    // The slide is 1.64 square millimetres, and somewhat over a third of it is tissue.
    assertThat(run.number("tissue_area") + run.number("not_assessed_area")).isBetween(0.45, 0.8);
    assertThat(run.err()).startsWith("Note: The model does not fit this slide");
  }

  @Test
  void aFileOfSeveralScansNeedsItsSeriesNamed() throws IOException {
    var file = fake("series=3&sizeX=70&sizeY=40&sizeC=2&pixelType=uint16");
    assertThat(Cli.refused("info", "--input", file)).contains("holds 3 series", "#series=1");
    // The made-up pixels give the series in their first box, and x below the boxes.
    var second = Cubes.samples(Path.of(file + "#series=2"));
    assertThat(second[1][0]).isEqualTo(1);
    assertThat(second[1][30 * 70 + 61]).isEqualTo(61);
  }

  @Test
  void twoAxesOfBandsAreRefused() throws IOException {
    assertThat(Cli.refused("info", "--input", fake("sizeC=2&sizeZ=3")))
        .contains("2 channels, 3 slices");
  }

  @Test
  void aSlideOfTerabytesIsReadByTile() throws IOException {
    var cube = CubeFiles.open(fake("sizeX=200000&sizeY=100000&sizeC=84&pixelType=float"));
    assertThat(cube.select(83).read(new Region(150_000, 90_000, 2, 1))[0])
        .containsExactly(150_000, 150_001);
  }

  @Test
  void withoutTheJarTheMessageSaysWhereItGoes() throws IOException {
    var slide = Files.writeString(folder.resolve("slide.svs"), "II*");
    var installed = System.setProperty("margins.bioformats", "");
    try {
      assumeTrue(!BioFormats.isInstalled(), "Bio-Formats lies beside the build");
      assertThat(Cli.refused("info", "--input", slide))
          .contains(
              "slide.svs",
              "needs Bio-Formats",
              Path.of("lib/spectral-margins/bioformats_package.jar").toString());
    } finally {
      System.setProperty("margins.bioformats", Objects.toString(installed, ""));
    }
  }

  /** A quarter of its pixels are 1, which the pyramid's whole numbers round away. */
  @ParameterizedTest
  @CsvSource({"2, 0.25", "4, 0", "5, 0"})
  void aPictureIsBinnedFromALevelThatIsTwiceAsFine(int side, float mean) {
    needsBioFormats();
    var counts = Cubes.counts(601, 301, 3, (x, y, b) -> 100 + (x % 2) * (y % 2));
    var file =
        Cubes.save(counts.withMetadata(counts.metadata().deriveRgb()), folder.resolve("a.ome.tif"));
    var binned = Resize.of(CubeFiles.open(file).values(), side);
    assertThat(255 * binned.read(binned.bounds())[2][binned.width() + 7])
        .isCloseTo(100 + mean, within(1e-3f));
  }
}
