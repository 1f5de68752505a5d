package org.spectralmargins.report;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Polygon;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.Prediction;
import org.spectralmargins.margin.ClassArea;
import org.spectralmargins.margin.Clearance;
import org.spectralmargins.margin.Detection;
import org.spectralmargins.margin.Margin;
import org.spectralmargins.margin.map.ClassMap;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.spectral.FlatField;

/**
 * A detection as tables, a figure and a folder of files.
 *
 * @param classes every class of the model, with its outlines
 * @param remarks sentences about the input, such as its calibration's faults
 */
public record MarginReport(Detection detection, List<ClassArea> classes, List<String> remarks) {
  private static final int MOST_ROWS_ON_THE_PAGE = 200;

  /**
   * Below this width the map's own picture is too coarse for a page, and the image is read again.
   */
  private static final int LEAST_OVERVIEW_SIDE = 800;

  private static final long MOST_SAMPLES_READ_TWICE = 1L << 29;

  public MarginReport(Detection detection, List<String> remarks) {
    this(detection, ClassArea.of(detection.map()), remarks);
  }

  /** With the faults of the image's calibration, if it has one, counted over the whole image. */
  public static MarginReport of(
      Detection detection, Optional<FlatField> flatField, Progress progress) {
    flatField
        .filter(field -> field.saturatedSamples() + field.invalidSamples() > 0)
        .ifPresent(field -> field.recount(progress));
    return new MarginReport(detection, flatField.map(FlatField::notes).orElse(List.of()));
  }

  public Table summary() {
    Margin margin = detection.margin();
    double length = detection.extent().pixelLength();
    double area = length * length;
    List<Margin.Area> margins = margin.areas(Margin.Kind.MARGIN);
    return Table.row()
        .with("image", detection.image().name())
        .with("positive", detection.card().positive())
        .with("unit", detection.extent().unit())
        .with("margins", margins.size())
        .with("area", margin.areaPx(Margin.Kind.MARGIN) * area)
        .with(
            "perimeter",
            margins.stream().mapToDouble(piece -> piece.polygon().getLength()).sum() * length)
        .with("clearance", margin.clearance().measuredPx() * length)
        .with("clearance_at_least", margin.clearance().lengthPx() * length)
        .with("clearance_status", margin.clearance().status().text())
        .with("foci", margin.areas(Margin.Kind.FOCUS).size())
        .with("foci_area", margin.areaPx(Margin.Kind.FOCUS) * area)
        .with("not_assessed_area", margin.areaPx(Margin.Kind.NOT_ASSESSED) * area)
        .with("tissue_area", margin.tissueAreaPx() * area)
        .with("simulated", detection.image().metadata().isSimulated())
        .with("smallest_focus", detection.smallestFocusPx() * length)
        .table();
  }

  /** One row for each outline. */
  public Table regions() {
    double length = detection.extent().pixelLength();
    List<List<Object>> rows = new ArrayList<>();
    for (Margin.Area area : detection.margin().areas()) {
      Polygon polygon = area.polygon();
      Coordinate centre = polygon.getCentroid().getCoordinate();
      rows.add(
          List.of(
              area.name(),
              polygon.getArea() * length * length,
              polygon.getLength() * length,
              detection.extent().unit(),
              centre.x,
              centre.y));
    }
    return new Table(
        List.of("name", "area", "perimeter", "unit", "centre_x_px", "centre_y_px"), rows);
  }

  /** One row for each class. Its value is that in classes.tif. */
  public Table classTable() {
    double length = detection.extent().pixelLength();
    double all = classes.stream().mapToDouble(ClassArea::areaPx).sum();
    return Table.of(
        IntStream.range(0, classes.size())
            .mapToObj(
                i ->
                    Table.row()
                        .with("class", classes.get(i).name())
                        .with("value", i + 1)
                        .with("area", classes.get(i).areaPx() * length * length)
                        .with("share", classes.get(i).areaPx() / all)
                        .with("pieces", classes.get(i).pieces().size())
                        .with("unit", detection.extent().unit())
                        .with("color", Palette.hex(classes.get(i).color()))));
  }

  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (detection.image().metadata().isSimulated()) {
      notes.add("The image is simulated.");
    }
    if (detection.card().simulated()) {
      notes.add("The model was trained on simulated slides, and says nothing about real tissue.");
    }
    Margin margin = detection.margin();
    if (margin.clearance().status() != Clearance.Status.MEASURED) {
      notes.add("Clearance: " + margin.clearance().status().text() + ".");
    }
    if (!margin.areas(Margin.Kind.FOCUS).isEmpty()) {
      Prediction.Detail detail = detection.map().prediction().detail();
      notes.add(
          (detail.isPlain()
                  ? "What the opening removed is"
                  : "Specks of positive tissue under %s\u00b2 are"
                      .formatted(
                          measure(detail.speckCells() * Math.pow(detection.map().cellPx(), 2), 2)))
              + " outlined as isolated foci, which count for the clearance.");
    }
    notes.add(
        Double.isNaN(detection.smallestFocusPx())
            ? "In its trials the model missed foci of every size that was tried, so it may miss"
                + " small ones."
            : "The model can be expected to find foci from %s across; smaller ones may be missed."
                .formatted(measure(detection.smallestFocusPx(), 1)));
    if (!margin.areas(Margin.Kind.NOT_ASSESSED).isEmpty()) {
      notes.add(
          "Some of the image %s to classify. It is outlined as not assessed, and may be positive."
              .formatted(
                  detection.card().isForMueller()
                      ? "is invalid or too dim"
                      : "has too few valid samples"));
    }
    if (detection.card().isForMueller()) {
      notes.add(
          "A Mueller image shows only the surface, so the clearance says nothing of the depth. What"
              + " is very dark and reaches the border is taken for the holder; check the picture.");
    }
    notes.addAll(remarks);
    notes.addAll(detection.card().input().notes(detection.image()));
    return notes;
  }

  /** The margin, over the picture at the image's own size. */
  public Figure figure() {
    return figure(picture());
  }

  /** Every class, over the same. */
  public Figure classFigure() {
    Figure.Layer picture = picture();
    String name = detection.image().metadata().stem() + " classes";
    return classFigure(new Figure.Layer(picture.image().withName(name), picture.step()));
  }

  public void write(Path folder, Progress progress) throws IOException {
    new MarginFiles(detection, classes, folder, progress).write();
    summary().write(folder.resolve("summary.csv"));
    regions().write(folder.resolve("regions.csv"));
    classTable().write(folder.resolve("classes.csv"));
    page().write(folder.resolve("report.html"));
  }

  /** A length or an area, given in pixels, with the unit of lengths. */
  private String measure(double px, int power) {
    Extent extent = detection.extent();
    return Numbers.format(px * Math.pow(extent.pixelLength(), power), 3) + " " + extent.unit();
  }

  private Figure.Layer picture() {
    return detection.card().isForMueller()
        ? new Figure.Layer(detection.map().overview(), detection.map().cellPx())
        : new Figure.Layer(Colors.picture(detection.image()), 1);
  }

  private Figure figure(Figure.Layer picture) {
    return new Figure(
        detection.extent(),
        picture,
        new Figure.Layer(detection.probability(), detection.map().cellPx()),
        detection.margin().outlines(),
        detection.image());
  }

  private Figure classFigure(Figure.Layer picture) {
    List<Outline> outlines = classes.stream().flatMap(ClassArea::outlines).toList();
    return new Figure(detection.extent(), picture, null, outlines, detection.image());
  }

  private Html page() throws IOException {
    ClassMap map = detection.map();
    Cube overview = map.overview();
    Cube image = detection.image();
    boolean sharpEnough =
        Math.max(overview.width(), overview.height()) >= LEAST_OVERVIEW_SIDE
            || image.pixelCount() * image.channelCount() > MOST_SAMPLES_READ_TWICE;
    Figure.Layer picture = sharpEnough ? new Figure.Layer(overview, map.cellPx()) : picture();
    Prediction.Detail detail = map.prediction().detail();
    ModelCard card = detection.card();
    Table.Row model =
        Table.row()
            .with("file", detection.modelName())
            .with("kind", card.kind())
            .with("classes", String.join(", ", card.classes()))
            .with("patch (pixels)", detail.patchPx())
            .with("threshold", detection.threshold())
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
    Html page =
        new Html("Margin of " + detection.image().name())
            .notes(notes())
            .figure(figure(picture))
            .heading("Measurements")
            .paragraph(
                "Lengths are in %1$s, and areas in %1$s\u00b2.".formatted(map.extent().unit()))
            .table(summary());
    if (detection.margin().areas().size() > 1) {
      Table all = regions();
      int shown = Math.min(MOST_ROWS_ON_THE_PAGE, all.rows().size());
      page.heading("Outlines").table(new Table(all.columns(), all.rows().subList(0, shown)));
      if (shown < all.rows().size()) {
        page.paragraph("All %s outlines are in regions.csv.".formatted(all.rows().size()));
      }
    }
    page.heading("Classes").table(classTable());
    if (classes.size() > 2) {
      page.figure(classFigure(picture));
    }
    return page.heading("Model").table(model.table()).paragraph(card.validation().caveat());
  }
}
