package org.spectralmargins.commands.polarimetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ij.IJ;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.stack.ImagePlusCubes;
import org.spectralmargins.polarimetry.Elements;
import org.spectralmargins.polarimetry.Frame;
import org.spectralmargins.polarimetry.Matrix4;
import org.spectralmargins.polarimetry.Optics;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;

class BuildMuellerTest {
  private static final double[] SAMPLE =
      Matrix4.product(Matrix4.diagonal(1, 0.6, 0.5, 0.4), Optics.retarder(35, 20));

  @TempDir Path folder;
  private final Random random = new Random(2);

  private Object[] command(Cube input, Object... options) {
    return Matrices.with(
        options,
        "mueller",
        "--input",
        Cubes.save(input, folder.resolve("b.tif")),
        "--analyzer",
        folder.resolve("A.csv"),
        "--generator",
        folder.resolve("W.csv"),
        "--output",
        folder.resolve("m.tif"));
  }

  private RealMatrix states(int count) {
    var rows = new double[count][];
    Arrays.setAll(
        rows,
        s ->
            IntStream.range(0, 4)
                .mapToDouble(
                    i -> i == 0 ? 1 : random.nextDouble(-0.2, 0.2) + (s % 4 == i ? 0.6 : -0.2))
                .toArray());
    return MatrixUtils.createRealMatrix(rows);
  }

  private static double[] flat(RealMatrix matrix) {
    return Arrays.stream(matrix.getData()).flatMapToDouble(Arrays::stream).toArray();
  }

  /** Writes random A and W, and returns what they make of a matrix. */
  private double[] measure(double[] m, int rows, int columns) throws IOException {
    RealMatrix a = states(rows), w = states(columns).transpose();
    Matrices.table(folder.resolve("A.csv"), flat(a), 4);
    Matrices.table(folder.resolve("W.csv"), flat(w), columns);
    var sample =
        MatrixUtils.createRealMatrix(
            IntStream.range(0, 4)
                .mapToObj(i -> Arrays.copyOfRange(m, 4 * i, 4 * i + 4))
                .toArray(double[][]::new));
    return flat(a.multiply(sample).multiply(w));
  }

  private void assertResult(int pixel, double scale) {
    var m = Cubes.samples(folder.resolve("m.tif"));
    IntStream.range(0, 16)
        .forEach(k -> assertThat(m[k][pixel] / scale).isCloseTo(SAMPLE[k], within(1e-4)));
  }

  @ParameterizedTest
  @CsvSource({"4,4", "6,6", "5,4", "4,7", "8,8"})
  void anyNumberOfStatesGivesTheMatrixInEitherOrder(int rows, int columns) throws IOException {
    var b = measure(SAMPLE, rows, columns);
    Cli.ok(
        command(
            Matrices.image(1500, 2, b.length, (x, y, k) -> (x + 1) * b[k]),
            "--frame",
            "as-measured"));
    assertResult(2999, 1500);
    assertThat(Matrices.byName(folder.resolve("m.tif")).keySet())
        .containsExactlyElementsOf(Elements.MUELLER);
    var byColumns = Matrices.image(1, 1, b.length, (x, y, k) -> b[k % rows * columns + k / rows]);
    Cli.ok(command(byColumns, "--frame", "as-measured", "--order", "column-major"));
    assertResult(0, 1);
  }

  @Test
  void repeatedStatesAreAveraged() throws IOException {
    var b = measure(SAMPLE, 4, 4);
    Files.writeString(folder.resolve("A.csv"), Files.readString(folder.resolve("A.csv")).repeat(2));
    Cli.ok(
        command(
            Matrices.image(1, 1, 32, (x, y, k) -> b[k % 16] + (k < 16 ? 0.01 : -0.01) * (k % 16)),
            "--frame",
            "as-measured"));
    assertResult(0, 1);
  }

  @Test
  void backscatterNeedsItsFrame() throws IOException {
    var input = Matrices.image(List.of(measure(Matrix4.product(Optics.mirror(), SAMPLE), 4, 4)));
    assertThat(Cli.refused(command(input))).contains("\"frame\"");
    Cli.ok(command(input, "--frame", "mirror"));
    assertResult(0, 1);
  }

  @Test
  void saturatedDarkAndMissingPixelsAreMaskedAndCounted() throws IOException {
    var b = measure(SAMPLE, 4, 4);
    var dark = Matrices.image(40, 1, 1, (x, y, k) -> 100 + x % 2);
    var raw =
        Matrices.image(
            40,
            1,
            16,
            (x, y, k) ->
                x < 3 && k == 9
                    ? 4095
                    : x == 3 && k == 2
                        ? Double.NaN
                        : 100 + x % 2 + (x == 4 || x == 5 ? 1 : 1000) * b[k]);
    var run =
        Cli.ok(
            command(
                raw,
                "--frame",
                "as-measured",
                "--saturation",
                4095,
                "--dark",
                Cubes.save(dark, folder.resolve("dark.tif"))));
    assertThat(run.rows().get(0))
        .containsAllEntriesOf(Map.of("saturated", "3", "invalid", "1", "dark", "2"));
    for (var plane : Cubes.samples(folder.resolve("m.tif"))) {
      IntStream.range(0, 6).forEach(x -> assertThat(plane[x]).isNaN());
    }
    assertResult(6, 1000);
  }

  @Test
  void wavelengthsMakeOneHyperstack() throws IOException {
    var b = measure(SAMPLE, 4, 4);
    for (int nm : new int[] {450, 600}) {
      Cubes.save(Matrices.image(2, 2, 16, (x, y, k) -> nm * b[k]), folder.resolve(nm + "_b.tif"));
    }
    var command =
        command(Matrices.image(List.of(b)), "--frame", "as-measured", "--wavelengths", "450, 600");
    command[2] = folder.resolve("{nm}_b.tif");
    assertThat(Cli.ok(command).rows()).hasSize(2);
    var opened = IJ.openImage(folder.resolve("m.tif").toString());
    assertThat(opened.getDimensions()).containsExactly(2, 2, 16, 2, 1);
    assertThat(opened.getStack().getSliceLabel(17)).isEqualTo("600 nm m00");
    assertThat(opened.getStack().getProcessor(17).getf(0)).isCloseTo(600, within(0.01f));
    assertThat(ImagePlusCubes.toCube(opened).channelCount()).isEqualTo(32);
    var maps = Matrices.decompose(folder, folder.resolve("m.tif"));
    assertThat(maps.get("600 nm azimuth_deg")[3]).isCloseTo(20, within(0.01f));
  }

  @Test
  void calibrationsThatDoNotFitAreRefused() throws IOException {
    var input = Matrices.image(List.of(measure(SAMPLE, 6, 4)));
    Files.copy(
        folder.resolve("A.csv"), folder.resolve("W.csv"), StandardCopyOption.REPLACE_EXISTING);
    assertThat(Cli.refused(command(input, "--frame", "mirror"))).contains("W.csv", "4 columns");

    input = Matrices.image(List.of(measure(SAMPLE, 4, 4)));
    var header = "# spectral margins calibration,1\n# geometry,reflection\n# wavelength_nm,450\n";
    var table = Files.readString(folder.resolve("A.csv"));
    Files.writeString(folder.resolve("A.csv"), header + table);
    assertThat(Cli.refused(command(input, "--wavelengths", 550)))
        .contains("A.csv has nothing for 550 nm");
    Files.writeString(folder.resolve("A.csv"), header.replace(",1", ",2") + table);
    assertThat(Cli.refused(command(input))).contains("format 2");
    Matrices.table(folder.resolve("A.csv"), Optics.polarizer(10), 4);
    assertThat(Cli.refused(command(input, "--frame", "mirror"))).contains("A.csv is singular");
    assertThat(folder.resolve("m.tif")).doesNotExist();
  }

  @Test
  void aMirrorThatAAndWHoldAlreadyIsNotAppliedTwice() throws IOException {
    var input = Matrices.image(List.of(measure(SAMPLE, 4, 4)));
    assertThat(Cli.refused(command(input, "--frame", "mirror")))
        .contains("hold the mirror already");
    assertThat(Cli.refused(command(input, "--frame", "calibration"))).contains("carry no geometry");
    Cli.ok(command(input, "--frame", "as-measured"));
    assertThat(Frame.of(CubeFiles.open(folder.resolve("m.tif")).metadata()))
        .contains(Frame.AS_MEASURED);
  }

  @Test
  void oneCommandGoesFromIntensitiesToMaps() throws IOException {
    var b = measure(SAMPLE, 4, 4);
    var input = Matrices.image(3, 2, 16, (x, y, k) -> b[k]);
    Cli.ok(command(input, "--frame", "as-measured", "--maps", folder.resolve("maps.hdr")));
    assertResult(5, 1);
    assertThat(Matrices.byName(folder.resolve("maps.hdr")).get("linear_retardance_deg")[5])
        .isCloseTo(35, within(0.05f));
    assertThat(
            Cli.refused(
                command(input, "--frame", "as-measured", "--maps", folder.resolve("m.tif"))))
        .contains("two results");
  }
}
