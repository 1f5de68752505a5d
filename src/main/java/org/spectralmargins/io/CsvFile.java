package org.spectralmargins.io;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Tables as spreadsheets save them: any common separator, with title rows and empty rows. */
public final class CsvFile {
  private static final int MAX_MEGABYTES = 64;
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+[.,]?\\d*|[.,]\\d+)([eE][-+]?\\d+)?");

  private CsvFile() {}

  /** The trimmed cells of one row, and its line in the file. */
  public record Row(long line, List<String> cells) {
    /** The cell at an index; empty if the row has none there. */
    public String cell(int index) {
      return index >= 0 && index < cells.size() ? cells.get(index) : "";
    }

    /** The cell as a number with a decimal point or comma; NaN if it is no number. */
    public double number(int index) {
      String text = cell(index).replace('\u2212', '-');
      return NUMBER.matcher(text).matches()
          ? Double.parseDouble(text.replace(',', '.'))
          : Double.NaN;
    }
  }

  /**
   * The rows that are not empty, from the first one that {@code isFirst} accepts. The separator is
   * the one under which there is such a row.
   *
   * @return no rows if there is none
   */
  public static List<Row> read(Path file, Predicate<Row> isFirst) {
    try {
      FileNames.requireFile(file, MAX_MEGABYTES, "a table");
      // The comma comes last, since it may be a decimal mark beside either of the others.
      for (char separator : new char[] {'\t', ';', ','}) {
        List<Row> rows = split(file, separator).stream().dropWhile(isFirst.negate()).toList();
        if (!rows.isEmpty()) {
          return rows;
        }
      }
      return List.of();
    } catch (IOException | UncheckedIOException | CsvParseException e) {
      throw FileNames.unreadable(file, "a table", e);
    }
  }

  private static List<Row> split(Path file, char separator) throws IOException {
    try (CsvReader<CsvRecord> csv =
        CsvReader.builder().fieldSeparator(separator).detectBomHeader(true).ofCsvRecord(file)) {
      return csv.stream()
          .map(CsvFile::row)
          .filter(row -> !row.cells().stream().allMatch(String::isEmpty))
          .toList();
    }
  }

  private static Row row(CsvRecord record) {
    return new Row(
        record.getStartingLineNumber(),
        record.getFields().stream().map(cell -> cell.replace('\u00a0', ' ').strip()).toList());
  }
}
