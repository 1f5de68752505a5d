package org.spectralmargins.io;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.spectralmargins.image.Numbers;

/** Rows of numbers and text under named columns. */
public record Table(List<String> columns, List<List<Object>> rows) {
  private static final Pattern FORMULA = Pattern.compile("(?s)[=+\\-@\t\r].*");

  /** Starts a table of a single row. */
  public static Row row() {
    return new Row();
  }

  /** Rows that have the same columns. */
  public static Table of(Stream<Row> rows) {
    List<Table> each = rows.map(Row::table).toList();
    return new Table(
        each.isEmpty() ? List.of() : each.get(0).columns(),
        each.stream().map(table -> table.rows().get(0)).toList());
  }

  /** With fractions as text of so many significant digits, for the eye. */
  public Table rounded(int digits) {
    Function<Object, Object> round =
        cell ->
            cell instanceof Double value && value % 1 != 0 ? Numbers.format(value, digits) : cell;
    return new Table(columns, rows.stream().map(row -> row.stream().map(round).toList()).toList());
  }

  /** One row with the columns of this table's first row, and then the other's. */
  public Table beside(Table other) {
    Row row = row();
    for (Table table : List.of(this, other)) {
      table.columns.forEach(column -> row.with(column, table.get(0, column)));
    }
    return row.table();
  }

  /** One cell, by the name of its column. */
  public Object get(int row, String column) {
    return rows.get(row).get(columns.indexOf(column));
  }

  /** A cell as it is printed: integers in full, floats and doubles to seven digits. */
  public static String text(Object cell) {
    return cell instanceof Double || cell instanceof Float
        ? Numbers.format(((Number) cell).doubleValue(), 7)
        : cell.toString();
  }

  public String toCsv() {
    StringWriter text = new StringWriter();
    try {
      write(columns, rows.stream(), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  public void write(Path file) throws IOException {
    write(columns, rows.stream(), file);
  }

  /** For more rows than fit in memory. */
  public static void write(List<String> columns, Stream<List<Object>> rows, Path file)
      throws IOException {
    write(columns, rows, Files.newBufferedWriter(file));
  }

  private static void write(List<String> columns, Stream<List<Object>> rows, Writer text)
      throws IOException {
    try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(text)) {
      csv.writeRecord(columns.stream().map(Table::field).toList());
      rows.forEachOrdered(row -> csv.writeRecord(row.stream().map(Table::field).toList()));
    }
  }

  /** An apostrophe keeps a spreadsheet from running users' text as a formula. */
  private static String field(Object cell) {
    return cell instanceof String text && FORMULA.matcher(text).matches() ? "'" + text : text(cell);
  }

  /** Collects the cells of a one-row table. */
  public static final class Row {
    private final Map<String, Object> cells = new LinkedHashMap<>();

    public Row with(String column, Object value) {
      cells.put(column, value);
      return this;
    }

    public Table table() {
      return new Table(List.copyOf(cells.keySet()), List.of(List.copyOf(cells.values())));
    }
  }
}
