package org.spectralmargins.report;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Polygon;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.Table;
import org.spectralmargins.margin.Assessment;
import org.spectralmargins.margin.ClassArea;
import org.spectralmargins.margin.Detection;
import org.spectralmargins.margin.Margin;
import org.spectralmargins.margin.Measurement;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.spectral.FlatField;

/**
 * A margin as tables, sentences, a figure and a folder of files.
 *
 * @param classes every class of the model, with its outlines; none if a person drew the margin
 * @param notes the result in words, and then all that qualifies it
 */
public record MarginReport(Assessment subject, List<ClassArea> classes, List<String> notes) {
  public static final String PAGE = "report.html";
  public static final String THUMBNAIL = "thumbnail.png";

  /** With some sentences about the input, such as its calibration's faults. */
  public MarginReport(Assessment subject, List<String> remarks) {
    this(
        subject,
        subject instanceof Detection found ? ClassArea.of(found.map()) : List.of(),
        new MarginWords(subject).notes(remarks));
  }

  /** With the faults of the image's calibration, if it has one, counted sample by sample. */
  public static MarginReport of(
      Assessment subject, Optional<FlatField> flatField, Progress progress) {
    flatField.ifPresent(field -> field.recount(progress));
    return new MarginReport(
        subject,
        Stream.concat(
                subject.image().metadata().remark().stream(),
                flatField.stream().flatMap(field -> field.notes().stream()))
            .toList());
  }

  /** Whether a folder holds the outlines of a margin. */
  public static boolean isIn(Path folder) {
    return Files.exists(folder.resolve(MarginFiles.GEOJSON));
  }

  /** Whether it holds a model's maps too. */
  public static boolean hasMapsIn(Path folder) {
    return Files.exists(folder.resolve(MarginFiles.PROBABILITY));
  }

  public Table summary() {
    Margin margin = subject.margin();
    double length = subject.extent().pixelLength();
    double area = length * length;
    List<Margin.Area> margins = margin.areas(Margin.Kind.MARGIN);
    return Table.row()
        .with("image", subject.image().name())
        .with("positive", subject.positive())
        .with("unit", subject.extent().unit())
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
        .with("simulated", subject.image().metadata().isSimulated())
        .with(
            "smallest_focus",
            subject instanceof Detection found ? found.smallestFocusPx() * length : Double.NaN)
        .with("nearest_visible_edge", margin.clearance().visiblePx() * length)
        .with("margin_status", margin.verdict().text())
        .with("edited", subject instanceof Measurement)
        .table();
  }

  /** One row for each edge. */
  public Table edges() {
    double length = subject.extent().pixelLength();
    return Table.of(
        subject.margin().edges().stream()
            .map(
                edge ->
                    Table.row()
                        .with("edge", edge.edge())
                        .with("clearance", edge.measuredPx() * length)
                        .with("clearance_at_least", edge.lengthPx() * length)
                        .with("involved_length", edge.involvedPx() * length)
                        .with("status", edge.verdict(subject.margin().closePx()).text())
                        .with("nearest_visible_edge", edge.visiblePx() * length)
                        .with("unit", subject.extent().unit())));
  }

  /** One row for each outline. */
  public Table regions() {
    double length = subject.extent().pixelLength();
    List<List<Object>> rows = new ArrayList<>();
    for (Margin.Area area : subject.margin().areas()) {
      Polygon polygon = area.polygon();
      Coordinate centre = polygon.getCentroid().getCoordinate();
      rows.add(
          List.of(
              area.name(),
              polygon.getArea() * length * length,
              polygon.getLength() * length,
              subject.extent().unit(),
              centre.x,
              centre.y,
              area.reason() == null ? "" : area.reason().text()));
    }
    return new Table(
        List.of("name", "area", "perimeter", "unit", "centre_x_px", "centre_y_px", "reason"), rows);
  }

  /** One row for each class. Its value is that in classes.tif. */
  public Table classTable() {
    double length = subject.extent().pixelLength();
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
                        .with("unit", subject.extent().unit())
                        .with("color", Palette.hex(classes.get(i).color()))));
  }

  /** The margin, over the picture at the image's own size. */
  public Figure figure() {
    return figure(picture());
  }

  /** Every class, over the same. */
  public Figure classFigure() {
    Figure.Layer picture = picture();
    String name = subject.image().metadata().stem() + " classes";
    return classFigure(new Figure.Layer(picture.image().withName(name), picture.step()));
  }

  public void write(Path folder, Progress progress) {
    new MarginFiles(this, folder, progress).write();
  }

  Figure.Layer overview() {
    return new Figure.Layer(subject.overview(), subject.cellPx());
  }

  Figure.Layer picture() {
    return subject.isMueller() ? overview() : new Figure.Layer(Colors.picture(subject.image()), 1);
  }

  Figure figure(Figure.Layer picture) {
    Figure.Layer tint =
        subject instanceof Detection found
            ? new Figure.Layer(found.probability(), found.cellPx())
            : null;
    return new Figure(
        subject.extent(), picture, tint, subject.margin().outlines(), subject.image());
  }

  Figure classFigure(Figure.Layer picture) {
    List<Outline> outlines = classes.stream().flatMap(ClassArea::outlines).toList();
    return new Figure(subject.extent(), picture, null, outlines, subject.image());
  }
}
