package org.spectralmargins.io;

import java.nio.file.Path;
import java.util.List;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;

/** One spectrum as a table: a wavelength in nm and a value in each row. */
final class SpectrumFile {
  private SpectrumFile() {}

  /** The spectrum as a cube of one pixel. */
  static Cube open(Path file) {
    List<CsvFile.Row> rows = CsvFile.read(file, SpectrumFile::isSample);
    if (rows.isEmpty()) {
      throw new BadInputException(file + " has no rows of a wavelength and a value.");
    }
    for (CsvFile.Row row : rows) {
      if (!isSample(row)) {
        throw new BadInputException(
            "Line %s of %s is not a wavelength and a value.".formatted(row.line(), file));
      }
    }
    List<Channel> channels = rows.stream().map(row -> Channel.at(row.number(0))).toList();
    float[][] values =
        rows.stream().map(row -> new float[] {(float) row.number(1)}).toArray(float[][]::new);
    return Cube.of(1, 1, Metadata.of(FileNames.name(file), channels), values);
  }

  private static boolean isSample(CsvFile.Row row) {
    return !Double.isNaN(row.number(0) + row.number(1));
  }
}
