package org.spectralmargins.report;

import static java.util.Objects.requireNonNull;

import java.awt.geom.Line2D;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.Prediction;
import org.spectralmargins.margin.Assessment;
import org.spectralmargins.margin.Clearance;
import org.spectralmargins.margin.Detection;
import org.spectralmargins.margin.Margin;

/** The page in which a case is reviewed. */
record MarginPage(MarginReport report) {
  private static final int MOST_ROWS = 200;
  private static final int MOST_CLOSE_UPS = 12;
  private static final int LEAST_CLOSE_UP_CELLS = 40;
  private static final int LEAST_SIDE = 800;

  Html html() throws IOException {
    Assessment subject = report.subject();
    MarginWords words = new MarginWords(subject);
    List<String> notes = report.notes();
    Figure.Layer picture = new PagePictures(report).of(subject.image().bounds(), LEAST_SIDE);
    Html page =
        new Html(
                (subject instanceof Detection ? "Margin of " : "Edited margin of ")
                    + subject.image().name())
            .lead(notes.get(0))
            .notes(notes.subList(1, notes.size()))
            .figure(report.figure(picture))
            .heading("Edges")
            .paragraph(
                "Lengths are in %1$s, and areas in %1$s\u00b2. A clearance under %2$s is close."
                    .formatted(subject.extent().unit(), words.length(subject.margin().closePx())))
            .table(report.edges());
    List<Clearance> shown =
        subject.margin().edges().stream()
            .filter(edge -> edge.line() != null)
            .limit(MOST_CLOSE_UPS)
            .toList();
    for (Clearance edge : shown) {
      page.smallFigure(closeUp(edge), words.sentence(edge));
    }
    if (subject instanceof Detection detection && !shown.isEmpty()) {
      page.charts(List.of(byThreshold(detection)));
    }
    page.heading("Measurements").table(report.summary());
    Table all = report.regions();
    if (all.rows().size() > 1) {
      page.heading("Outlines")
          .sortableTable(new Table(all.columns(), all.rows().stream().limit(MOST_ROWS).toList()));
    }
    if (all.rows().size() > MOST_ROWS) {
      page.paragraph("All %s outlines are in regions.csv.".formatted(all.rows().size()));
    }
    if (subject instanceof Detection detection) {
      page.heading("Classes").table(report.classTable());
      if (report.classes().size() > 2) {
        page.figure(report.classFigure(picture));
      }
      page.heading("Model")
          .table(model(detection))
          .paragraph(detection.card().validation().caveat());
    }
    return page;
  }

  private Figure closeUp(Clearance edge) {
    Assessment subject = report.subject();
    Line2D line = requireNonNull(edge.line());
    Extent extent = subject.extent();
    int side = (int) Math.max(2 * edge.lengthPx(), LEAST_CLOSE_UP_CELLS * subject.cellPx());
    int x = (int) Math.min((line.getX1() + line.getX2() - side) / 2, extent.width() - side);
    int y = (int) Math.min((line.getY1() + line.getY2() - side) / 2, extent.height() - side);
    Region part =
        new Region(Math.max(0, x), Math.max(0, y), side, side).intersect(subject.image().bounds());
    List<Outline> outlines =
        Stream.concat(
                subject.margin().outlines().stream().filter(outline -> !outline.isLine()),
                Stream.of(new Outline(Margin.CLEARANCE, line, Palette.BLUE)))
            .toList();
    return new Figure(extent, new PagePictures(report).of(part, LEAST_SIDE / 2), null, outlines)
        .crop(part);
  }

  private static Chart byThreshold(Detection detection) {
    double[] thresholds = {0.1, 0.3, 0.5, 0.7, 0.9};
    List<Clearance> clearances = detection.clearancesAt(thresholds);
    double unit = detection.extent().pixelLength();
    double[] least = clearances.stream().mapToDouble(each -> each.lengthPx() * unit).toArray();
    double[] most = clearances.stream().mapToDouble(each -> each.visiblePx() * unit).toArray();
    return new Chart(
        "The clearance at other thresholds",
        "Threshold",
        "Clearance (" + detection.extent().unit() + ")",
        Arrays.equals(least, most)
            ? List.of(new Chart.Series("clearance", thresholds, least))
            : List.of(
                new Chart.Series("at least", thresholds, least),
                new Chart.Series("to the nearest visible edge", thresholds, most)));
  }

  private static Table model(Detection detection) {
    Prediction.Detail detail = detection.map().prediction().detail();
    ModelCard card = detection.card();
    Table.Row model =
        Table.row()
            .with("file", detection.modelName())
            .with("kind", card.kind())
            .with("classes", String.join(", ", card.classes()))
            .with("patch (pixels)", detail.patchPx())
            .with("threshold", detection.choices().threshold())
            .with(
                "boundary",
                !detail.isPlain()
                    ? "refined"
                    : detail.patchPx() > 1 ? "plain grid" : "plain pixels")
            .with(
                "training patients",
                card.patients().isEmpty() ? "unknown" : card.patients().size());
    card.validation()
        .scores()
        .forEach((name, score) -> model.with("validation " + name, Numbers.format(score, 3)));
    return model.table();
  }
}
