package org.spectralmargins.io.polarimetry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.io.CsvFile;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.polarimetry.Elements;
import org.spectralmargins.polarimetry.LightPath;
import org.spectralmargins.polarimetry.Wavelengths;

/**
 * A or W as a table, written as a matrix is. Our own have lines that start with # for the format's
 * version and the geometry, and before the matrix of each wavelength.
 */
public final class CalibrationFile {
  private static final String FORMAT = "# spectral margins calibration";
  private static final String GEOMETRY = "# geometry";
  private static final String WAVELENGTH = "# wavelength_nm";
  private static final int VERSION = 1;
  private static final int MAX_STATES = 64;

  private CalibrationFile() {}

  /** Writes constant 4 x 4 matrices, one a wavelength. */
  public static void write(List<Cube> matrices, LightPath path, Path file) throws IOException {
    List<String> lines = new ArrayList<>(List.of(FORMAT + "," + VERSION, GEOMETRY + "," + path));
    for (Cube matrix : matrices) {
      lines.add(WAVELENGTH + "," + Numbers.format(Wavelengths.of(matrix.metadata())));
      double[] values = Elements.at(matrix, 0, 0);
      for (int row = 0; row < 16; row += 4) {
        lines.add(
            Arrays.stream(values, row, row + 4)
                .mapToObj(value -> Numbers.format(value, 9))
                .collect(Collectors.joining(",")));
      }
    }
    Files.writeString(file, String.join("\n", lines) + "\n");
  }

  /** The matrices as a stack of one pixel. */
  static Cube read(Path file) {
    List<Cube> matrices = new ArrayList<>();
    List<CsvFile.Row> block = new ArrayList<>();
    Metadata common = Metadata.of(FileNames.name(file), List.of());
    for (CsvFile.Row row : NumberTable.read(file, line -> line.cells().contains(FORMAT))) {
      switch (row.cell(0)) {
        case FORMAT -> requireVersion(file, row);
        case GEOMETRY -> common = LightPath.named(row.cell(1), file.toString()).mark(common);
        case WAVELENGTH -> {
          if (!block.isEmpty()) {
            matrices.add(matrix(file, block, common));
            block.clear();
          }
          common = Wavelengths.at(NumberTable.number(file, row, 1), common);
        }
        default -> {
          if (!row.cell(0).startsWith("#")) {
            block.add(row);
          }
        }
      }
    }
    matrices.add(matrix(file, block, common));
    return Wavelengths.join(matrices);
  }

  private static void requireVersion(Path file, CsvFile.Row row) {
    if (row.number(1) != VERSION) {
      throw new BadInputException(
          "%s is a calibration of format %s, but this version reads format %s."
              .formatted(file, row.cell(1), VERSION));
    }
  }

  private static Cube matrix(Path file, List<CsvFile.Row> rows, Metadata common) {
    int columns = rows.isEmpty() ? 0 : rows.get(0).cells().size();
    if (Math.min(rows.size(), columns) < 3 || Math.max(rows.size(), columns) > MAX_STATES) {
      throw new BadInputException(
          "%s holds a table of %s x %s, not a matrix with 3 to %s rows and columns."
              .formatted(file, rows.size(), columns, MAX_STATES));
    }
    double[] values =
        rows.stream()
            .flatMapToDouble(row -> Arrays.stream(NumberTable.numbers(file, row, columns)))
            .toArray();
    return Elements.constant(ElementOrder.markShape(common, rows.size(), columns), values);
  }
}
