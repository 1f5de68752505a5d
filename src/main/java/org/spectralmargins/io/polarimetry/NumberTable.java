package org.spectralmargins.io.polarimetry;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.io.CsvFile;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Hints;
import org.spectralmargins.io.SpectrumFile;

/** Text files of numbers, separated as in a spreadsheet or by spaces. */
public final class NumberTable {
  private static final Pattern SPACES = Pattern.compile("\\s+");

  /** Beside a space, these are separators and no decimal marks. */
  private static final Pattern SEPARATED = Pattern.compile("\\s,|,\\s|;");

  private NumberTable() {}

  /**
   * As what it is wanted for. An image is one spectrum, unless its columns name a matrix's
   * elements.
   */
  public static Cube open(Path file, Hints hints) {
    return switch (hints.purpose()) {
      case STATES -> CalibrationFile.read(file);
      case MATRICES -> matrices(file);
      case LABELS -> image(file);
      case IMAGE ->
          CsvFile.read(file, row -> namesElements(split(row))).isEmpty()
              ? SpectrumFile.open(file)
              : matrices(file);
    };
  }

  /** The numbers in each row that starts with one. */
  public static List<double[]> numbersIn(Path file) {
    return CsvFile.read(file, row -> isNumber(split(row), 0)).stream()
        .map(NumberTable::split)
        .map(row -> IntStream.range(0, row.cells().size()).mapToDouble(row::number).toArray())
        .toList();
  }

  /** The rows from the first that holds numbers, or that {@code isHeader} accepts. */
  static List<CsvFile.Row> read(Path file, Predicate<CsvFile.Row> isHeader) {
    // A title may hold three numbers, so they count only where no row has more.
    List<CsvFile.Row> rows =
        Stream.of(4, 3)
            .map(
                least ->
                    CsvFile.read(
                        file, row -> isData(split(row), least) || isHeader.test(split(row))))
            .filter(found -> !found.isEmpty())
            .findFirst()
            .orElseThrow(
                () -> new BadInputException(file + " has no row of three or more numbers."))
            .stream()
            .map(NumberTable::split)
            .toList();
    int margin =
        rows.stream()
            .mapToInt(row -> (int) row.cells().stream().takeWhile(String::isEmpty).count())
            .min()
            .orElseThrow();
    return rows.stream()
        .map(row -> new CsvFile.Row(row.line(), row.cells().subList(margin, row.cells().size())))
        .toList();
  }

  /** The numbers of a row, which must have {@code count} of them. */
  static double[] numbers(Path file, CsvFile.Row row, int count) {
    if (row.cells().size() != count) {
      throw new BadInputException(
          "Line %s of %s has %s values, not %s."
              .formatted(row.line(), file, row.cells().size(), count));
    }
    return IntStream.range(0, count).mapToDouble(column -> number(file, row, column)).toArray();
  }

  public static double number(Path file, CsvFile.Row row, int column) {
    double value = row.number(column);
    if (Double.isNaN(value) && !isNumber(row, column)) {
      throw new BadInputException(
          "Line %s of %s has \"%s\" where a number belongs."
              .formatted(row.line(), file, row.cell(column)));
    }
    return value;
  }

  /** A text image: one plane, with a line for each row of pixels. */
  static Cube image(Path file) {
    List<CsvFile.Row> rows = read(file, row -> false);
    int width = rows.get(0).cells().size();
    float[] plane = new float[width * rows.size()];
    for (int y = 0; y < rows.size(); y++) {
      double[] line = numbers(file, rows.get(y), width);
      for (int x = 0; x < width; x++) {
        plane[y * width + x] = (float) line[x];
      }
    }
    return Cube.of(
        width, rows.size(), Metadata.of(FileNames.name(file), List.of(Channel.numbered(0))), plane);
  }

  /**
   * A matrix a line, as an image of one row: under columns named m00 to m33 or m11 to m44, or as
   * the last 16 of 16 or 17 numbers. Any other table is one matrix as it is written.
   */
  static Cube matrices(Path file) {
    List<CsvFile.Row> rows = read(file, NumberTable::namesElements);
    CsvFile.Row top = rows.get(0);
    int count = top.cells().size();
    boolean named = namesElements(top);
    if (!named && count != 16 && count != 17) {
      return CalibrationFile.read(file);
    }

    int[] columns =
        named
            ? ElementOrder.places(top.cells(), 4, 4).orElseThrow()
            : IntStream.range(count - 16, count).toArray();
    List<CsvFile.Row> body = rows.subList(named ? 1 : 0, rows.size());
    if (body.isEmpty()) {
      throw new BadInputException(file + " has no rows under its header.");
    }
    float[][] planes = new float[16][body.size()];
    for (int x = 0; x < body.size(); x++) {
      if (!named) {
        numbers(file, body.get(x), count);
      }
      for (int k = 0; k < 16; k++) {
        planes[k][x] = (float) number(file, body.get(x), columns[k]);
      }
    }
    Metadata flat = Metadata.of(FileNames.name(file), Channel.allNumbered(16));
    return Cube.of(body.size(), 1, named ? ElementOrder.markShape(flat, 4, 4) : flat, planes);
  }

  private static boolean namesElements(CsvFile.Row row) {
    return ElementOrder.places(row.cells(), 4, 4).isPresent()
        && countNumbers(row) < row.cells().size();
  }

  /** A row with a damaged cell is still data, to be refused and not skipped as a title. */
  private static boolean isData(CsvFile.Row row, int least) {
    int count = row.cells().size();
    return count >= least
        && !row.cell(0).matches("(?s)[#;%].*")
        && 4 * countNumbers(row) >= 3L * count - (count == 3 ? 1 : 0);
  }

  private static long countNumbers(CsvFile.Row row) {
    return IntStream.range(0, row.cells().size()).filter(i -> isNumber(row, i)).count();
  }

  private static boolean isNumber(CsvFile.Row row, int column) {
    return !Double.isNaN(row.number(column)) || row.cell(column).equalsIgnoreCase("nan");
  }

  /** Drops the empty cells at the end, and splits a row of one cell at its spaces. */
  private static CsvFile.Row split(CsvFile.Row row) {
    List<String> cells = new ArrayList<>(row.cells());
    while (cells.get(cells.size() - 1).isEmpty()) {
      cells.remove(cells.size() - 1);
    }
    return new CsvFile.Row(
        row.line(),
        cells.size() == 1 && !SEPARATED.matcher(cells.get(0)).find()
            ? List.of(SPACES.split(cells.get(0)))
            : cells);
  }
}
