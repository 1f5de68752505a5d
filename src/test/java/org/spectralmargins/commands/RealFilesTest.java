package org.spectralmargins.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.SpectralLibrary;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.learn.data.DatasetFile;
import org.spectralmargins.learn.data.Slide;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;

/** Files as other programs save them, each beside a clean twin that holds the same. */
class RealFilesTest {
  private static final Path FILES = Path.of("src/test/resources/files");
  private static final double[] NM = {450, 500, 550, 600, 650, 700};

  @TempDir Path folder;

  private static Path file(String name) {
    return FILES.resolve(name);
  }

  /** What Convert Cube makes of it. */
  private Cube converted(String name, Object... keys) {
    var output = folder.resolve("out.tif");
    Cli.ok(
        Stream.concat(
                Stream.of("convert", "--input", file(name), "--output", output), Stream.of(keys))
            .toArray());
    return CubeFiles.open(output);
  }

  private static double largestDifference(Cube a, Cube b) {
    assertThat(a.shape()).isEqualTo(b.shape());
    var own = a.load(Progress.Task.NONE);
    var other = b.load(Progress.Task.NONE);
    return IntStream.range(0, own.length)
        .mapToDouble(
            band ->
                IntStream.range(0, own[band].length)
                    .mapToDouble(i -> Math.abs(own[band][i] - other[band][i]))
                    .max()
                    .orElseThrow())
        .max()
        .orElseThrow();
  }

  private static Cube times(Cube cube, double factor) {
    var planes = cube.load(Progress.Task.NONE);
    return Cubes.of(
        cube.width(),
        cube.height(),
        planes.length,
        (x, y, b) -> factor * planes[b][y * cube.width() + x]);
  }

  @ParameterizedTest
  @CsvSource({
    "r1.npy,false",
    "r1.h5,false",
    "r3_thumbnail.tif,false",
    "r1_v5.mat,true",
    "r1_v73.mat,false",
    "r2_bands,true",
    "r4_cue.hdr,true",
    "r4_cue.cue,true",
    "r4_side.tif,true",
    "r4_side.hdr,true",
    "s2_ome.tif,true",
    "s11_bands_last.tif,false",
    "cube_big.tif,false",
    "cube_tiled.tif,false",
    "cube_signed.tif,false",
    "cube_doubles.tif,false",
    "cube_by_pixel.tif,false",
    "cube_predicted.tif,false",
    "cube_planar.tif,false",
    "modulo.ome.tif,true",
    "cube_first.npy,false",
    "cube_fortran.npy,false",
    "named.npz,true",
    "cube_unmixing.mat,false",
    "chunked.h5,true",
    "cube_by_band.h5,false",
    "s3.npy,false",
    "s3_side.tif,true"
  })
  void cubes(String name, boolean statesWavelengths) {
    var cube = converted(name);
    assertThat(largestDifference(cube, CubeFiles.open(file("cube.hdr")))).isZero();
    assertThat(cube.metadata().hasWavelengths()).isEqualTo(statesWavelengths);
    assertThat(converted(name, "--wavelengths", "450-700").metadata().wavelengthsNm())
        .containsExactly(NM, within(1e-9));
    assertThat(Cli.refused("info", "--input", file(name), "--wavelengths", "400 500"))
        .contains("wavelengths");
  }

  @ParameterizedTest
  @CsvSource({"s4_float_predictor.tif,1e-6", "r3_half.tif,1e-3", "cube_half.npy,1e-3"})
  void floats(String name, double tolerance) {
    var cube = converted(name);
    var bands = IntStream.range(0, cube.channelCount()).toArray();
    assertThat(largestDifference(cube, times(CubeFiles.open(file("cube.hdr")).select(bands), 1e-3)))
        .isLessThan(tolerance);
  }

  @ParameterizedTest
  @CsvSource({
    "s8_48bit.tif,0",
    "r3_48bit.tif,0",
    "r3_alpha.tif,0",
    "r3_cmyk.tif,1",
    "colour_planar.tif,0",
    "s1_72dpi_tiled.tif,0",
    "s8_palette.png,16",
    "colour_jpeg.tif,40"
  })
  void pictures(String name, double tolerance) {
    var picture = converted(name);
    assertThat(picture.metadata().channelNames()).containsExactly("red", "green", "blue");
    assertThat(picture.metadata().pixelSizeUm()).isNaN();
    assertThat(largestDifference(picture.values(), CubeFiles.open(file("colour.png")).values()))
        .isLessThan((tolerance + 0.5) / 255);
  }

  @Test
  void whatIsTransparentIsNoData() {
    var clear = CubeFiles.open(file("s8_clear.png")).values().load(Progress.Task.NONE)[0];
    var whole = CubeFiles.open(file("colour.png")).values().load(Progress.Task.NONE)[0];
    var kept = IntStream.range(0, clear.length).filter(i -> !Float.isNaN(clear[i])).toArray();
    assertThat(kept.length).isStrictlyBetween(0, clear.length);
    assertThat(Arrays.stream(kept)).allMatch(i -> clear[i] == whole[i]);
    assertThat(converted("s8_grey_alpha.png").shape()).isEqualTo("56 x 40 x 1");
  }

  @Test
  void aPixelSizeIsBelievedOnlyIfItIsAMicroscopes() {
    assertThat(converted("s2_cm.tif").metadata().pixelSizeUm()).isCloseTo(0.5, within(1e-9));
    assertThat(converted("s2_ome.tif").metadata().pixelSizeUm()).isEqualTo(0.5);
    var unstated = Cli.ok("info", "--input", file("s13_no_unit.hdr"));
    assertThat(unstated.number("pixel_size_um")).isNaN();
    assertThat(converted("s1_72dpi_imagej.tif").metadata().pixelSizeUm()).isNaN();
    assertThat(unstated.err()).contains("unit");
  }

  @Test
  void headersAreTakenAtTheirWord() {
    assertThat(converted("s14_no_break_space.hdr").metadata().encoding().scaleFactor())
        .isEqualTo(10000);
    assertThat(converted("s10_wavenumbers.hdr").metadata().wavelengthsNm()).doesNotContain(900);
    assertThat(Cli.ok("info", "--input", file("s7_turned.jpg")).err()).contains("turn");
    assertThat(largestDifference(converted("s15_frames.hdr"), CubeFiles.open(file("cube.hdr"))))
        .isZero();
    assertThat(converted("s3.bmp").shape()).isEqualTo("168 x 120 x 3");
  }

  @Test
  void aCaptureIsCalibratedAndAMosaicIsSplit() {
    var counts = Cubes.samples(file("cube.hdr"));
    assertThat(
            largestDifference(
                converted("r2_capture"),
                Cubes.of(56, 40, 6, (x, y, b) -> (counts[b][56 * y + x] - 100.0) / 3400)))
        .isLessThan(1e-6);
    var bands = converted("r5_mosaic.png", "--mosaic", "4x4", "--wavelengths", "470-620");
    assertThat(largestDifference(bands, Cubes.of(14, 10, 16, (x, y, b) -> 40 + 10 * b))).isZero();
    assertThat(bands.metadata().wavelengthsNm()[1]).isEqualTo(480);
  }

  @ParameterizedTest
  @CsvSource({
    "s6_cells.geojson,Tumor",
    "s6_names.geojson,Tumor",
    "s6_derived.geojson,Tumor",
    "s6_text.geojson,Tumor",
    "s6_ignored.geojson,Tumor",
    "r6.geojson.gz,Tumour",
    "r6_aperio.xml,Tumour",
    "r6_asap.xml,Tumour",
    "r6_labelme.json,Tumour",
    "r6_classes.hdr,Tumour",
    "r6_red.png,",
    "r6_fax.tif,",
    "r6_minus_one.tif,",
    "r6_truth.mat,",
    "mask_signed.npy,",
    "r6_quarter.png,"
  })
  void labels(String name, String positive) {

    var run =
        Cli.ok(
            Stream.concat(
                    Stream.of("compare", "--predicted", file(name), "--truth", file("mask.png")),
                    positive == null ? Stream.of() : Stream.of("--positive", positive))
                .toArray());
    assertThat(run.number("jaccard")).isEqualTo(1);
  }

  @Test
  void classesKeepTheirNamesAndQuPathsIgnoredOnesAreNone() {
    assertThat(Labels.open(file("s6_names.geojson")).classes()).contains("Tumor: Invasive");
    assertThat(Labels.open(file("s6_ignored.geojson")).classes())
        .noneMatch(name -> name.endsWith("*"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "band,nm\n1,450\n2,500\n3,550\n4,600\n5,650\n6,700",
        "0,45\n0,5\n0,55\n0,6\n0,65\n0,7",
        "450;500;550;600;650;700",
        "0 450\n1 500\n2 550\n3 600\n4 650\n5 700"
      })
  void aFileOfWavelengthsMayCountItsRows(String text) throws IOException {
    var list = Files.writeString(folder.resolve("nm.csv"), text);
    assertThat(converted("r1.npy", "--wavelengths", list).metadata().wavelengthsNm())
        .containsExactly(NM);
  }

  @Test
  void aLibraryKeepsItsNamesAboveARowOfUnits() throws IOException {
    var library =
        Files.writeString(
            folder.resolve("stains.csv"), "Stains,2024\nwavelength,a,b\nnm,-,-\n450,1,2\n700,3,1");
    assertThat(SpectralLibrary.read(library, CubeFiles.open(file("cube.hdr")).metadata()))
        .containsOnlyKeys("a", "b");
  }

  @Test
  void anEmptyFileIsNoEmptyMargin() throws IOException {
    assertThat(
            Cli.refused(
                "compare",
                "--predicted",
                Files.createFile(folder.resolve("a.geojson")),
                "--truth",
                file("mask.png")))
        .contains("is empty");
  }

  @Test
  void aSpreadsheetIsADataset() {
    assertThat(DatasetFile.read(file("dataset.xlsx"), each -> {}).slides())
        .extracting(Slide::patient)
        .containsExactly("7", "M\u00fcller");
  }

  @Test
  void aRefusalNamesItsCause() throws IOException {
    assertThat(Cli.refused("info", "--input", file("s3_bytes.hdr"))).contains("26880", "13440");
    assertThat(
            Cli.refused(
                "calibrate",
                "--input",
                file("s5_raw.hdr"),
                "--white",
                file("s5_white.hdr"),
                "--output",
                folder.resolve("t.tif")))
        .contains("10 ms", "20 ms");
    assertThat(Cli.refused("check", "--dataset", file("s12_windows.csv"))).contains("UTF-8");
    assertThat(
            Cli.refused("compare", "--predicted", file("s9_mask.jpg"), "--truth", file("mask.png")))
        .contains("JPEG");
    assertThat(Cli.refused("info", "--input", Files.createDirectory(folder.resolve("a.ome.zarr"))))
        .contains("OME-Zarr", "OME-TIFF");
    var notes = Files.writeString(folder.resolve("a.ndpa"), "<annotations/>");
    assertThat(Cli.refused("compare", "--predicted", notes, "--truth", file("mask.png")))
        .contains("NDP", "GeoJSON");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cube.hdr",
        "cube_tiled.tif",
        "s2_ome.tif",
        "r1.npy",
        "chunked.h5",
        "r1_v5.mat",
        "r2_bands"
      })
  void noFileIsHeldOnceItsCommandHasEnded(String name) throws IOException {
    var process = Path.of("/proc/self");
    assumeTrue(
        Files.exists(process.resolve("maps")), "this system does not list a process's files");
    converted(name);
    Cli.ok(
        "rgb",
        "--input",
        folder.resolve("out.tif"),
        "--wavelengths",
        "450-700",
        "--output",
        folder.resolve("rgb.png"));
    assertThat(Files.readString(process.resolve("maps")))
        .doesNotContain(folder.toString(), FILES.toString());
    for (var descriptor : FileNames.list(process.resolve("fd"))) {
      assertThat(descriptor.toFile().getCanonicalPath())
          .doesNotContain(folder.toString(), FILES.toString());
    }
  }
}
