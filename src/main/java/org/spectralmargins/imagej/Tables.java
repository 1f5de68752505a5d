package org.spectralmargins.imagej;

import ij.measure.ResultsTable;
import ij.plugin.filter.Analyzer;
import java.awt.GraphicsEnvironment;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.io.Table;

/** Tables in ImageJ's windows. */
final class Tables {
  private static final String RESULTS = "Results";

  /** The table that we last put in the Results window, and the command that it came from. */
  private static @Nullable ResultsTable ours;

  private static String ourCommand = "";

  private static boolean worthKeeping;
  private static int tablesMoved;

  private Tables() {}

  /**
   * Puts a summary in the Results table, where macros read it. One-row summaries of one command
   * pile up there, as Measure's rows do. Anything else that was there moves to a window of its own.
   *
   * @param onlyDescribes whether the summary merely describes an image, and need not be kept later
   */
  static synchronized void showAsResults(String command, Table summary, boolean onlyDescribes) {
    ResultsTable results = Analyzer.getResultsTable();
    boolean isOurs = results.equals(ours);
    boolean continues =
        isOurs
            && ourCommand.equals(command)
            && summary.rows().size() == 1
            && List.of(results.getHeadings()).equals(summary.columns());
    if (!continues) {
      if (results.size() > 0 && (worthKeeping || !isOurs)) {
        show(
            isOurs ? ourCommand : "Earlier Results " + ++tablesMoved,
            (ResultsTable) results.clone());
      }
      results = newTable();
      Analyzer.setResultsTable(results);
    }
    append(summary, results);
    ours = results;
    ourCommand = command;
    worthKeeping = !onlyDescribes;
    show(RESULTS, results);
  }

  static void show(String title, Table table) {
    ResultsTable shown = newTable();
    append(table, shown);
    show(title, shown);
  }

  private static void show(String title, ResultsTable table) {
    if (!GraphicsEnvironment.isHeadless()) {
      table.show(title);
    }
  }

  private static ResultsTable newTable() {
    ResultsTable table = new ResultsTable();
    table.setNaNEmptyCells(true);

    return table;
  }

  private static void append(Table table, ResultsTable target) {
    for (List<Object> row : table.rows()) {
      target.incrementCounter();
      for (int column = 0; column < row.size(); column++) {
        if (row.get(column) instanceof Number number) {
          target.addValue(table.columns().get(column), number.doubleValue());
          if (number.doubleValue() != 0 && Math.abs(number.doubleValue()) < 1) {
            // ImageJ's three places would round a focus in square millimetres down to nothing.
            target.setDecimalPlaces(target.getColumnIndex(table.columns().get(column)), 6);
          }
        } else {
          target.addValue(table.columns().get(column), row.get(column).toString());
        }
      }
    }
  }
}
