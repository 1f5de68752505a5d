package org.spectralmargins.io;

import static org.assertj.core.api.Assertions.assertThat;

import io.jhdf.HdfFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.testing.Launcher;

class LargeArrayIT {
  private static final int SIDE = 5000;
  private static final int BANDS = 20;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"a.h5", "a.npy"})
  void anArrayOfTenTimesTheHeapIsReadAsItIsNeeded(String name) throws Exception {
    var rows = new byte[100][SIDE];
    IntStream.range(0, rows.length).forEach(value -> Arrays.fill(rows[value], (byte) value));
    var array = new byte[BANDS][SIDE][];
    IntStream.range(0, BANDS)
        .forEach(band -> Arrays.setAll(array[band], y -> rows[(y + band) % 100]));
    write(array, folder.resolve(name));

    var log = folder.resolve("log.txt");
    var process =
        Launcher.margins(
            log,
            "-Xmx47m",
            "transform",
            "--input",
            name,
            "--formula",
            "b20 + b1",
            "--output",
            "sum.hdr");
    assertThat(Launcher.finish(process)).as(Files.readString(log)).isZero();
    assertThat(CubeFiles.open(folder.resolve("sum.hdr")).getAt(4999, 4950, 0).get())
        .isEqualTo(69 + 50);
  }

  private static void write(byte[][][] array, Path file) throws IOException {
    if (FileNames.extension(file).equals("h5")) {
      try (var hdf = HdfFile.write(file)) {
        hdf.putDataset("cube", array);
      }
      return;
    }
    var header = "{'descr': '|u1', 'fortran_order': False, 'shape': (20, 5000, 5000), }";
    try (var out = new BufferedOutputStream(Files.newOutputStream(file))) {
      out.write(
          "\u0093NUMPY\1\0v\0%-117s\n".formatted(header).getBytes(StandardCharsets.ISO_8859_1));
      for (var row : Stream.of(array).flatMap(Stream::of).toList()) {
        out.write(row);
      }
    }
  }
}
