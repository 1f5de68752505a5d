package org.spectralmargins.batch;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.spectralmargins.io.Table;
import org.spectralmargins.report.Html;
import org.spectralmargins.report.MarginReport;

/**
 * A batch as one table and one page.
 *
 * @param outcomes by the names of the slides
 * @param upToDate how many of them an earlier run had done
 */
public record BatchReport(SlideList slides, Map<String, Outcome> outcomes, int upToDate) {
  static final String SUMMARY = "summary.csv";
  static final String INDEX = "index.html";

  private static final List<String> ON_THE_PAGE =
      List.of(
          "slide",
          "patient",
          "margin_status",
          "clearance",
          "clearance_at_least",
          "clearance_status",
          "area",
          "foci",
          "not_assessed_area",
          "unit",
          "simulated");

  public long failures() {
    return outcomes.values().stream().filter(Outcome::hasFailed).count();
  }

  /** A slide that failed has NaN for every number, since an empty cell would be read as 0. */
  public Table table() {
    Map<String, Object> unknown = new LinkedHashMap<>();
    for (SlideList.Entry slide : slides.entries()) {
      outcome(slide)
          .summary()
          .forEach(cell -> unknown.put(cell.column(), cell.numeric() ? Double.NaN : ""));
    }
    List<Table.Row> rows = new ArrayList<>();
    for (SlideList.Entry slide : slides.entries()) {
      Outcome outcome = outcome(slide);
      Table.Row row =
          Table.row()
              .with("slide", slide.name())
              .with("patient", slide.patient())
              .with("status", outcome.hasFailed() ? "failed" : "done");
      unknown.forEach(row::with);
      row.with("image", slide.files().image().getName());
      outcome.summary().forEach(cell -> row.with(cell.column(), cell.value()));
      rows.add(row.with("error", outcome.error()));
    }
    return Table.of(rows.stream());
  }

  public List<String> notes() {
    List<String> notes = new ArrayList<>(slides.notes());
    notes.addAll(errors());
    notes.add(
        "Slides: %s done now, %s up to date, %s failed."
            .formatted(outcomes.size() - upToDate - failures(), upToDate, failures()));
    return notes;
  }

  Html page() {
    Table all = table();
    List<String> columns =
        new ArrayList<>(ON_THE_PAGE.stream().filter(all.columns()::contains).toList());
    List<List<Object>> rows = new ArrayList<>();
    List<SlideList.Entry> entries = slides.entries();
    for (int i :
        IntStream.range(0, entries.size())
            .boxed()
            .sorted(Comparator.comparing(i -> outcome(entries.get(i)).urgency()))
            .toList()) {
      String name = entries.get(i).name();
      List<Object> row = new ArrayList<>();
      columns.forEach(column -> row.add(all.get(i, column)));
      if (outcome(entries.get(i)).hasFailed()) {
        row.add(0, "failed");
      } else {
        row.set(0, new Html.Link(name, List.of(name, MarginReport.PAGE)));
        row.add(0, new Html.Picture(List.of(name, MarginReport.THUMBNAIL)));
      }
      rows.add(row);
    }
    columns.add(0, "picture");
    return new Html("Margins of a batch")
        .notes(errors())
        .paragraph(
            ("Slides: %s done, %s failed. The involved and the unknown come first, and a heading"
                    + " sorts. Every column is in %s.")
                .formatted(rows.size() - failures(), failures(), SUMMARY))
        .sortableTable(new Table(columns, rows));
  }

  private List<String> errors() {
    return slides.entries().stream()
        .filter(slide -> outcome(slide).hasFailed())
        .map(slide -> slide.name() + " failed: " + outcome(slide).error())
        .toList();
  }

  private Outcome outcome(SlideList.Entry slide) {
    return requireNonNull(outcomes.get(slide.name()));
  }
}
