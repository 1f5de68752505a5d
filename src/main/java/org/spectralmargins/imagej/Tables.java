package org.spectralmargins.imagej;

import ij.IJ;
import ij.WindowManager;
import ij.measure.ResultsTable;
import ij.plugin.filter.Analyzer;
import java.awt.GraphicsEnvironment;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.io.Table;
import org.spectralmargins.windows.ResultsTables;

/** Tables in ImageJ's windows. No row that is worth keeping is ever replaced. */
final class Tables {
  private static final String RESULTS = "Results";

  /** What we last put in the Results table; null before that. */
  private static @Nullable Shown shown;

  /** A command's rows, and their text, by which we tell whether anyone has changed them. */
  private record Shown(String command, Table rows, List<String> text, boolean isWorthKeeping) {}

  private Tables() {}

  /**
   * Puts a summary in the Results table, where macros read it. One-row summaries of one command
   * pile up there, as Measure's rows do. Anything else that was there moves to a window of its own.
   *
   * @param onlyDescribes whether the summary merely describes an image, and need not be kept later
   */
  static synchronized void showAsResults(String command, Table summary, boolean onlyDescribes) {
    ResultsTable results = Analyzer.getResultsTable();
    Shown ours = shown != null && shown.text.equals(text(results)) ? shown : null;
    Table rows = summary;
    if (ours != null
        && ours.command.equals(command)
        && summary.rows().size() == 1
        && ours.rows.columns().equals(summary.columns())) {
      rows =
          new Table(
              summary.columns(),
              Stream.concat(ours.rows.rows().stream(), summary.rows().stream()).toList());
      ResultsTables.append(summary, results);
    } else {
      if (ours == null && results.size() > 0) {
        keepUsers(results);
      } else if (ours != null && ours.isWorthKeeping) {
        keep(ours.command, ours.rows);
      }
      results = ResultsTables.of(summary);
      Analyzer.setResultsTable(results);
    }
    show(RESULTS, results);
    shown = new Shown(command, rows, text(results), !onlyDescribes);
  }

  static void show(String title, Table table) {
    show(title, ResultsTables.of(table));
  }

  /** Adds rows to the command's own window, or to a new one if that has other columns. */
  private static void keep(String command, Table rows) {
    ResultsTable earlier =
        GraphicsEnvironment.isHeadless() ? null : ResultsTable.getResultsTable(command);
    if (earlier != null && List.of(earlier.getHeadings()).equals(rows.columns())) {
      ResultsTables.append(rows, earlier);
      show(command, earlier);
    } else {
      show(unused(command), rows);
    }
  }

  private static void keepUsers(ResultsTable results) {
    if (GraphicsEnvironment.isHeadless()) {
      IJ.log("Earlier Results\n" + String.join("\n", text(results)));
    } else {
      show(unused("Earlier Results"), (ResultsTable) results.clone());
    }
  }

  private static String unused(String title) {
    return IntStream.iterate(1, number -> number + 1)
        .mapToObj(number -> number == 1 ? title : title + " " + number)
        .filter(name -> WindowManager.getWindow(name) == null)
        .findFirst()
        .orElseThrow();
  }

  private static List<String> text(ResultsTable table) {
    return Stream.concat(
            Stream.of(table.getColumnHeadings()),
            IntStream.range(0, table.size()).mapToObj(table::getRowAsString))
        .toList();
  }

  private static void show(String title, ResultsTable table) {
    if (!GraphicsEnvironment.isHeadless()) {
      table.show(title);
    }
  }
}
