package org.spectralmargins.io;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;

/** One spectrum as a table: a wavelength in nm and a value in each row. */
public final class SpectrumFile {
  private static final Pattern WAVELENGTH =
      Pattern.compile("(?is)wavelength.*|(.*[ _(\\[])?nm\\W?");
  private static final Pattern MAYBE_THOUSANDS = Pattern.compile("[1-9]\\d{0,2},\\d{3}");

  private SpectrumFile() {}

  /** The spectrum as a cube of one pixel. */
  public static Cube open(Path file) {
    List<CsvFile.Row> all =
        CsvFile.read(
            file, row -> row.cells().size() > 1 && (hasNumber(row) || wavelengthColumn(row) == 1));
    int first = (int) all.stream().takeWhile(row -> !isSample(row)).count();
    if (first == all.size()) {
      throw new BadInputException(file + " has no rows of a wavelength and a value.");
    }
    // The row above is the heading, unless it is a damaged sample, which must not go unnoticed.
    CsvFile.Row above = all.get(Math.max(0, first - 1));
    List<CsvFile.Row> rows = all.subList(hasNumber(above) ? all.indexOf(above) : first, all.size());
    requireSamples(file, rows);
    int nm = wavelengthColumn(above);
    List<Channel> channels = rows.stream().map(row -> Channel.at(row.number(nm))).toList();
    float[][] values =
        rows.stream().map(row -> new float[] {(float) row.number(1 - nm)}).toArray(float[][]::new);
    return Cube.of(1, 1, Metadata.of(FileNames.name(file), channels), values);
  }

  private static void requireSamples(Path file, List<CsvFile.Row> rows) {
    for (CsvFile.Row row : rows) {
      if (!isSample(row)) {
        throw new BadInputException(
            "Line %s of %s is not a wavelength and a value, both as plain numbers."
                .formatted(row.line(), file));
      }
    }
    List<String> withCommas =
        rows.stream()
            .flatMap(row -> row.cells().stream().limit(2))
            .filter(cell -> cell.contains(","))
            .toList();
    if (!withCommas.isEmpty() && withCommas.stream().allMatch(MAYBE_THOUSANDS.asMatchPredicate())) {
      throw new BadInputException(
          "In %s the comma of \"%s\" could mark thousands or decimals; save it without grouping, and with decimal points."
              .formatted(file, withCommas.get(0)));
    }
  }

  private static int wavelengthColumn(CsvFile.Row heading) {
    return WAVELENGTH.matcher(heading.cell(1)).matches()
            && !WAVELENGTH.matcher(heading.cell(0)).matches()
        ? 1
        : 0;
  }

  private static boolean hasNumber(CsvFile.Row row) {
    return !Double.isNaN(row.number(0)) || !Double.isNaN(row.number(1));
  }

  private static boolean isSample(CsvFile.Row row) {
    return !Double.isNaN(row.number(0) + row.number(1));
  }
}
