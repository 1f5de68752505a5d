package org.spectralmargins.batch;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.spectralmargins.image.Failure;
import org.spectralmargins.io.Table;
import org.spectralmargins.margin.Clearance;

/**
 * What became of one slide.
 *
 * @param summary the row of Detect Margins; empty if the slide failed
 * @param error empty unless it failed
 */
public record Outcome(List<Cell> summary, String error) implements Serializable {
  /** A cell as it is printed, so that a row read back from disk is the same as a new one. */
  public record Cell(String column, String text, boolean numeric) implements Serializable {
    Object value() {
      return numeric ? Double.valueOf(text) : text;
    }
  }

  static Outcome of(Table summary) {
    List<Cell> cells = new ArrayList<>();
    for (String column : summary.columns()) {
      Object value = summary.get(0, column);
      cells.add(new Cell(column, Table.text(value), value instanceof Number));
    }
    return new Outcome(cells, "");
  }

  public static Outcome failed(Throwable cause) {
    return new Outcome(
        List.of(), Failure.of(cause).message().lines().findFirst().orElse(cause.toString()));
  }

  public boolean hasFailed() {
    return !error.isEmpty();
  }

  /** A slide that failed has an unknown margin. */
  Clearance.Verdict urgency() {
    return summary.stream()
        .filter(cell -> cell.column().equals("margin_status"))
        .findAny()
        .map(cell -> Clearance.Verdict.valueOf(cell.text().toUpperCase(Locale.ROOT)))
        .orElse(Clearance.Verdict.UNKNOWN);
  }
}
