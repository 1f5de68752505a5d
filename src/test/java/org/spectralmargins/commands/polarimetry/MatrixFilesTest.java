package org.spectralmargins.commands.polarimetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.polarimetry.Matrix4;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;

/** One image in every format. The nearest physical matrix of a physical one is itself. */
class MatrixFilesTest {
  private static final Path ARRAYS = Path.of("src/test/resources/polarimetry");

  @TempDir Path folder;

  private static double element(int x, int y, int k) {
    return k == 0 ? 1000 + 10 * y + x : 10 * (k / 4) + k % 4;
  }

  private void assertImage(Path input, Object... options) {
    var read =
        List.copyOf(
            Matrices.decompose(
                    folder, input, Matrices.with(options, "--method", "nearest-physical"))
                .values());
    var expected = Matrices.image(5, 3, 16, MatrixFilesTest::element).load(Progress.Task.NONE);
    IntStream.range(0, 16)
        .forEach(k -> assertThat(read.get(k)).containsExactly(expected[k], within(1e-3f)));
  }

  private String refusal(Path input, Object... options) {
    return Cli.refused(
        Matrices.with(options, "decompose", "--input", input, "--output", folder.resolve("o.hdr")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hw44.npy",
        "fortran.npy",
        "44hw.npy",
        "one.npz",
        "two.npz#MM",
        "v5.mat",
        "v73.mat",
        "v73.mat#M",
        "doubles.tif",
        "floats_by_pixel.tif",
        "shorts_by_pixel.tif"
      })
  void arraysOfMatrices(String name) {
    assertImage(ARRAYS.resolve(name));
  }

  @ParameterizedTest
  @CsvSource({
    "16hw.npy,row-major",
    "hw16_by_columns.npy,column-major",
    "v7.mat,column-major",
    "v7.mat#s.M,column-major"
  })
  void flatArraysNeedTheirOrder(String name, String order) {
    assertThat(refusal(ARRAYS.resolve(name))).contains("\"order\"");
    assertImage(ARRAYS.resolve(name), "--order", order);
  }

  @Test
  void oneOfSeveralArraysMustBeNamed() {
    assertThat(refusal(ARRAYS.resolve("two.npz"))).contains("nM (3, 5, 4, 4)", "two.npz#MM");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hw44.npy",
        "one.npz",
        "v5.mat",
        "v7.mat",
        "v73.mat",
        "doubles.tif",
        "floats_by_pixel.tif"
      })
  void cutFilesAreRefused(String name) throws IOException {
    var bytes = Files.readAllBytes(ARRAYS.resolve(name));
    for (int length : new int[] {0, 9, 100, bytes.length / 2}) {
      assertThat(
              refusal(
                  Files.write(folder.resolve(name), Arrays.copyOf(bytes, length)),
                  "--order",
                  "row-major"))
          .contains(name);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 140})
  void codFilesWithAndWithoutAHeader(int header) throws IOException {
    var bytes = ByteBuffer.allocate(4 * (header + 16 * 15)).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < 16 * 15; i++) {
      int x = i / 16 % 5, y = i / 80, row = i % 4, column = i / 4 % 4;
      int pixel = header > 0 ? x * 3 + y : y * 5 + x;
      bytes.putFloat(
          4 * (header + 16 * pixel + 4 * column + row), (float) element(x, y, 4 * row + column));
    }
    var file = Files.write(folder.resolve("m.cod"), bytes.array());
    assertThat(refusal(file)).contains("15 pixels", "\"width\"");
    assertImage(file, "--width", 5);
  }

  @ParameterizedTest
  @CsvSource({"m%s%s.tif,0", "MM_%s%s.dat,1", "550nm_m%s_%s_run2.txt,1", "%s%s.csv,0"})
  void sixteenFiles(String pattern, int base) throws IOException {
    var series = Files.createDirectory(folder.resolve("series"));
    for (int k = 0; k < 16; k++) {
      int element = k;
      var file = series.resolve(pattern.formatted(k / 4 + base, k % 4 + base));
      if (pattern.endsWith("tif")) {
        Cubes.save(Matrices.image(5, 3, 1, (x, y, c) -> element(x, y, element)), file);
      } else {
        Matrices.table(
            file,
            IntStream.range(0, 15).mapToDouble(i -> element(i % 5, i / 5, element)).toArray(),
            5);
        Files.writeString(
            file, Files.readString(file).replace(",", pattern.endsWith("csv") ? ";" : "  "));
      }
    }
    assertImage(series);
    var member = series.resolve(pattern.formatted(2, 3));
    assertImage(member);
    assertThat(
            Cli.refused(
                "decompose",
                "--input",
                member,
                "--output",
                series.resolve(pattern.formatted(1, 1))))
        .contains("is an input");
    Files.delete(series.resolve(pattern.formatted(1, 1)));
    assertThat(refusal(member)).contains(FileNames.name(member));
  }

  @Test
  void aDamagedFirstLineIsNotSkippedAsATitle() throws IOException {
    var line = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1\n";
    var file =
        Files.writeString(
            folder.resolve("list.txt"), "Run 2\n" + line.replace("0 1\n", "0 n/a\n") + line);
    assertThat(refusal(file)).contains("Line 2", "n/a");
  }

  @Test
  void aTableWithTitlesAndEmptyCellsKeepsItsColumns() throws IOException {
    var names =
        IntStream.range(0, 16)
            .mapToObj(k -> "M" + (k / 4 + 1) + (k % 4 + 1))
            .collect(Collectors.joining(";"));
    var file =
        Files.writeString(
            folder.resolve("list.csv"),
            "Run 2;;\r\nnote;" + names + "\r\n;2;0,5" + ";0".repeat(14) + ";\r\n");
    assertThat(Matrices.decompose(folder, file).get("diattenuation")).containsExactly(0.25f);
  }

  @Test
  void namedSlicesGoByTheirNames() {
    var image = Matrices.image(5, 3, 16, (x, y, k) -> element(x, y, Matrix4.transposed(k)));
    var names =
        IntStream.range(0, 16)
            .mapToObj(k -> Channel.named("M" + (k % 4 + 1) + (k / 4 + 1)))
            .toList();
    assertImage(
        Cubes.save(
            image.withMetadata(image.metadata().withChannels(names)), folder.resolve("m.tif")));
  }

  @Test
  void elementsAlreadyDividedByM00AreNotDividedTwice() {
    var image =
        Matrices.image(5, 3, 16, (x, y, k) -> element(x, y, k) / (k == 0 ? 1 : element(x, y, 0)));
    var file = Cubes.save(image, folder.resolve("m.tif"));
    assertThat(refusal(file)).contains("\"normalized\"");
    assertImage(file, "--normalized", true);
  }
}
