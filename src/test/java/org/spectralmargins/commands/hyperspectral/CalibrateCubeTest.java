package org.spectralmargins.commands.hyperspectral;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Folders;

class CalibrateCubeTest {
  private static final int WIDTH = 150;
  private static final int HEIGHT = 120;
  private static final int BANDS = 6;
  private static final Cubes.Formula RAW = (x, y, band) -> (37 * x + 11 * y + 500 * band) % 4000;
  private static final Cubes.Formula WHITE = (x, y, band) -> 2000 + x + 2 * y + 100 * band;
  private static final Cubes.Formula DARK = (x, y, band) -> 60 + x % 7 + y % 5 + band;

  @TempDir Path folder;

  private Path save(String name, int width, int height, Cubes.Formula formula) {
    return Cubes.save(Cubes.counts(width, height, BANDS, formula), folder.resolve(name));
  }

  private Path save(String name, Cubes.Formula formula) {
    return save(name, WIDTH, HEIGHT, formula);
  }

  private Object[] call(Path raw, Path white, Path dark, String output, Object... more) {
    var keys = Stream.of("--input", raw, "--white", white, "--dark", dark);
    return Stream.of(
            Stream.of("calibrate", "--output", folder.resolve(output)), keys, Stream.of(more))
        .flatMap(part -> part)
        .toArray();
  }

  private void assertFormula(String output, Cubes.Formula white, Cubes.Formula dark) {
    var found = Cubes.samples(folder.resolve(output));
    var expected =
        Cubes.of(
            WIDTH,
            HEIGHT,
            BANDS,
            (x, y, b) ->
                (RAW.at(x, y, b) - dark.at(x, y, b)) / (white.at(x, y, b) - dark.at(x, y, b)));
    var planes = expected.read(expected.bounds());
    for (int band = 0; band < BANDS; band++) {
      assertThat(found[band]).containsExactly(planes[band], within(1e-6f));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.hdr", "out.tif"})
  void cubesGiveTheFormulaWithoutClipping(String output) {
    var cube = Cubes.counts(WIDTH, HEIGHT, BANDS, RAW);
    var raw =
        Cubes.save(
            cube.withMetadata(cube.metadata().withPixelSizeUm(0.556)), folder.resolve("raw.hdr"));
    var run = Cli.ok(call(raw, save("white.tif", WHITE), save("dark.hdr", DARK), output));
    assertFormula(output, WHITE, DARK);
    assertThat(run.number("invalid") + run.number("saturated")).isZero();
    assertThat(run.err()).isEmpty();
    var metadata = CubeFiles.open(folder.resolve(output)).metadata();
    assertThat(metadata.wavelengthsNm()).containsExactly(450, 500, 550, 600, 650, 700);
    assertThat(metadata.pixelSizeUm()).isEqualTo(0.556);
  }

  @Test
  void pushBroomLinesAreAveraged() {
    var white = save("white.hdr", WIDTH, 5, WHITE);
    Cli.ok(call(save("raw.hdr", RAW), white, save("dark.hdr", WIDTH, 1, DARK), "out.hdr"));
    assertFormula("out.hdr", (x, y, b) -> WHITE.at(x, 2, b), (x, y, b) -> DARK.at(x, 0, b));
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s,%s.5\n", "%s;%s,5\r\n", "%s\t%s.5\n", "\"%s\",\"%s,5\"\n\n"})
  void aSpectrumMayBeATable(String row) throws IOException {
    var text = new StringBuilder("\ufeffLamp on glass\nnm,counts\n");
    for (int band = 0; band < BANDS; band++) {
      text.append(row.formatted(450 + 50 * band, 3000 + band));
    }
    var white = Files.writeString(folder.resolve("white.csv"), text);
    Cli.ok(call(save("raw.hdr", RAW), white, save("dark.hdr", 1, 1, DARK), "out.hdr"));
    assertFormula("out.hdr", (x, y, b) -> 3000.5 + b, (x, y, b) -> DARK.at(0, 0, b));
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.hdr", "out.tif"})
  void eachFaultIsCountedOnceAndStaysWhereItIs(String output) {
    var raw = save("raw.hdr", (x, y, b) -> x == 3 && y == 4 ? 4095 : RAW.at(x, y, b));
    var white =
        save(
            "white.hdr",
            (x, y, b) ->
                b == 2 || (x == 9 && y == 9)
                    ? DARK.at(x, y, b) + 1
                    : x + y + b == 0 ? 4095 : WHITE.at(x, y, b));
    var run = Cli.ok(call(raw, white, save("dark.hdr", DARK), output, "--saturation", 4095));
    assertThat(run.number("saturated")).isEqualTo(BANDS + 1);
    assertThat(run.number("invalid")).isEqualTo(WIDTH * HEIGHT - 1 + BANDS - 1);
    assertThat(run.err()).contains("7 samples", "saturated", "not clearly above dark");
    var found = Cubes.samples(folder.resolve(output));
    assertThat(gaps(found[0])).containsExactly(0, 4 * WIDTH + 3, 9 * WIDTH + 9);
    assertThat(gaps(found[2])).hasSize(WIDTH * HEIGHT);
    assertThat(gaps(found[5])).containsExactly(4 * WIDTH + 3, 9 * WIDTH + 9);
  }

  private static int[] gaps(float[] plane) {
    return IntStream.range(0, plane.length).filter(i -> Float.isNaN(plane[i])).toArray();
  }

  @Test
  void theHeaderGivesTheBitDepthAndTheMissingValue() throws IOException {
    var raw = save("raw.hdr", (x, y, b) -> y > 0 || x > 1 ? 500 : x == 0 ? 4095 : 1);
    Files.writeString(raw, "bit depth = 12\ndata ignore value = 1\n", StandardOpenOption.APPEND);
    var run = Cli.ok(call(raw, save("white.hdr", WHITE), save("dark.hdr", DARK), "out.hdr"));
    assertThat(run.number("saturated")).isEqualTo(BANDS);
    assertThat(run.number("invalid")).isEqualTo(BANDS);
    assertThat(CubeFiles.open(folder.resolve("out.hdr")).metadata().encoding())
        .isEqualTo(Encoding.FLOAT);
  }

  @Test
  void oneSaturatedLineSpoilsItsColumn() {
    var white = save("white.hdr", WIDTH, 4, (x, y, b) -> x == 5 && y == 1 ? 65535 : 3000);
    var run = Cli.ok(call(save("raw.hdr", RAW), white, save("dark.hdr", DARK), "out.hdr"));
    assertThat(run.number("saturated")).isEqualTo(HEIGHT * BANDS);
  }

  @Test
  void referencesThatDoNotFitAreRefused() throws IOException {
    var raw = save("raw.hdr", RAW);
    var white = save("white.hdr", WHITE);
    var dark = save("dark.hdr", DARK);
    var fewer = Cubes.save(Cubes.counts(WIDTH, HEIGHT, 5, WHITE), folder.resolve("fewer.hdr"));
    var shifted = save("shifted.hdr", WHITE);
    Files.writeString(shifted, Files.readString(shifted).replace("550", "560"));
    assertThat(refusal(raw, save("turned.hdr", 120, 150, WHITE), dark))
        .contains("turned.hdr is 120 x 150 x 6", "raw.hdr (150 x 120 x 6)");
    assertThat(refusal(raw, white, fewer)).contains("fewer.hdr is 150 x 120 x 5");
    assertThat(refusal(raw, shifted, dark)).contains("shifted.hdr", "560 nm, not 550 nm");
    assertThat(refusal(raw, dark, white)).contains("dark.hdr", "swapped");
    assertThat(refusal(raw, white, folder.resolve("none.hdr"))).contains("none.hdr does not exist");
  }

  @Test
  void transmittanceIsNotCalibratedAgain() throws IOException {
    var white = save("white.hdr", WHITE);
    var dark = save("dark.hdr", DARK);
    var floats = Cubes.of(WIDTH, HEIGHT, BANDS, (x, y, b) -> 0.5);
    assertThat(refusal(Cubes.save(floats, folder.resolve("floats.hdr")), white, dark))
        .contains("floats.hdr is calibrated already");
    var scaled = save("scaled.hdr", (x, y, b) -> 5000);
    Files.writeString(scaled, "reflectance scale factor = 10000\n", StandardOpenOption.APPEND);
    assertThat(refusal(scaled, white, dark)).contains("scaled.hdr is calibrated already");
  }

  private String refusal(Path raw, Path white, Path dark) throws IOException {
    return Folders.refusedWithoutTrace(folder, call(raw, white, dark, "new/out.hdr"));
  }
}
