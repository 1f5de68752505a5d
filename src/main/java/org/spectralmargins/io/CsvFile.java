package org.spectralmargins.io;

import de.siegmar.fastcsv.reader.CsvReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Numbers;

/** Tables as spreadsheets save them: any common separator, with title rows and empty rows. */
public final class CsvFile {
  private static final int MAX_MEGABYTES = 64;

  private CsvFile() {}

  /** The trimmed cells of one row, and its line in the file. */
  public record Row(long line, List<String> cells) {
    /** The cell at an index; empty if the row has none there. */
    public String cell(int index) {
      return index >= 0 && index < cells.size() ? cells.get(index) : "";
    }

    /** The cell as a number with a decimal point or comma; NaN if it is no number. */
    public double number(int index) {
      return Numbers.parse(cell(index));
    }
  }

  /**
   * The rows that are not empty, from the first one that {@code isFirst} accepts. The separator, or
   * the sheet, is the one under which there is such a row.
   *
   * @return no rows if there is none
   */
  public static List<Row> read(Path file, Predicate<Row> isFirst) {
    if (FileNames.extension(file).matches("xls|ods|numbers")) {
      throw new BadInputException(
          file + " is a spreadsheet that is not read; save it as .xlsx or .csv.");
    }
    try {
      Stream<List<Row>> readings =
          FileNames.extension(file).equals("xlsx")
              ? sheets(file).stream()
              : splits(TextFile.read(file, MAX_MEGABYTES, "a table"));
      return readings
          .map(
              rows ->
                  rows.stream()
                      .filter(row -> !row.cells().stream().allMatch(String::isEmpty))
                      .dropWhile(isFirst.negate())
                      .toList())
          .filter(rows -> !rows.isEmpty())
          .findFirst()
          .orElse(List.of());
    } catch (BadInputException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw FileNames.unreadable(file, "a table", e);
    }
  }

  /** The comma comes last, since it may be a decimal mark beside either of the others. */
  private static Stream<List<Row>> splits(String text) {
    return Stream.of('\t', ';', ',')
        .map(
            separator ->
                CsvReader.builder().fieldSeparator(separator).ofCsvRecord(text).stream()
                    .map(record -> row(record.getStartingLineNumber(), record.getFields().stream()))
                    .toList());
  }

  private static List<List<Row>> sheets(Path file) throws IOException {
    Unzip.requireSmall(FileNames.requireFile(file, MAX_MEGABYTES, "a table"), MAX_MEGABYTES);
    List<List<Row>> sheets = new ArrayList<>();
    try (ReadableWorkbook book =
        new ReadableWorkbook(new ByteArrayInputStream(Files.readAllBytes(file)))) {
      for (org.dhatim.fastexcel.reader.Sheet sheet : book.getSheets().toList()) {
        sheets.add(
            sheet.read().stream()
                .map(
                    cells ->
                        row(
                            cells.getRowNum(),
                            IntStream.range(0, cells.getCellCount()).mapToObj(cells::getCellText)))
                .toList());
      }
    }
    return sheets;
  }

  private static Row row(long line, Stream<String> cells) {
    return new Row(line, cells.map(cell -> cell.replace('\u00a0', ' ').strip()).toList());
  }
}
