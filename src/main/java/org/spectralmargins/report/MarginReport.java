package org.spectralmargins.report;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Polygon;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.labels.GeoJsonFile;
import org.spectralmargins.io.labels.RoiSetFile;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.margin.Clearance;
import org.spectralmargins.margin.Detection;
import org.spectralmargins.margin.Margin;
import org.spectralmargins.margin.map.ProbabilityMap;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.spectral.FlatField;

/**
 * A detection as tables, a figure and a folder of files.
 *
 * @param remarks sentences about the input, such as its calibration's faults
 */
public record MarginReport(Detection detection, List<String> remarks) {
  /** Full-size maps of a larger image would not open in ImageJ, so they keep one pixel a cell. */
  private static final long MOST_FULL_SIZE_PIXELS = 1L << 28;

  /**
   * Below this width the map's own picture is too coarse for a page, and the image is read again.
   */
  private static final int LEAST_OVERVIEW_SIDE = 800;

  private static final long MOST_SAMPLES_READ_TWICE = 1L << 29;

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
      notes.add(
          "Positive tissue too small for the margin is outlined as isolated foci. It counts for the"
              + " clearance.");
    }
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

  /** Over the picture at the image's own size. */
  public Figure figure() {
    ProbabilityMap map = detection.map();
    return figure(
        detection.card().isForMueller()
            ? new Figure.Layer(map.overview(), map.cellPx())
            : new Figure.Layer(Colors.picture(detection.image()), 1));
  }

  public void write(Path folder, Progress progress) throws IOException {
    ProbabilityMap map = detection.map();
    boolean fullSize = (long) map.extent().width() * map.extent().height() <= MOST_FULL_SIZE_PIXELS;
    CubeFiles.write(
        fullSize ? detection.probability() : map.probability(),
        folder.resolve("probability.tif"),
        progress);
    CubeFiles.write(
        detection.mask(fullSize ? 1 : map.cellPx()), folder.resolve("mask.tif"), progress);
    List<List<Object>> patches =
        map.patches().stream().map(p -> List.<Object>of(p.x(), p.y(), p.probability())).toList();
    new Table(List.of("x", "y", "probability"), patches).write(folder.resolve("patches.csv"));
    RoiSetFile.write(
        detection.margin().outlines(), Optional.of(map.extent()), folder.resolve("margin.zip"));
    GeoJsonFile.write(features(), map.extent(), folder.resolve("margin.geojson"));
    summary().write(folder.resolve("summary.csv"));
    regions().write(folder.resolve("regions.csv"));
    page().write(folder.resolve("report.html"));
  }

  private Figure figure(Figure.Layer picture) {
    ProbabilityMap map = detection.map();
    return new Figure(
        map.extent(),
        picture,
        new Figure.Layer(map.probability(), map.cellPx()),
        detection.margin().outlines(),
        detection.image());
  }

  /** The margin carries the positive class, so that QuPath shows it as that class. */
  private List<GeoJsonFile.Feature> features() {
    Margin margin = detection.margin();
    List<GeoJsonFile.Feature> features = new ArrayList<>();
    for (Margin.Area area : margin.areas()) {
      String className =
          area.kind() == Margin.Kind.MARGIN ? detection.card().positive() : area.kind().label();
      features.add(
          new GeoJsonFile.Feature(area.name(), className, area.kind().color(), area.polygon()));
    }
    LineString line = margin.clearance().line();
    if (line != null) {
      // A line of no length is not valid GeoJSON geometry.
      Geometry geometry = line.getLength() > 0 ? line : line.getStartPoint();
      features.add(
          new GeoJsonFile.Feature(
              margin.clearanceName(), Margin.CLEARANCE, Palette.BLUE, geometry));
    }
    return features;
  }

  private Html page() throws IOException {
    ProbabilityMap map = detection.map();
    Cube overview = map.overview();
    Cube image = detection.image();
    boolean sharpEnough =
        Math.max(overview.width(), overview.height()) >= LEAST_OVERVIEW_SIDE
            || image.pixelCount() * image.channelCount() > MOST_SAMPLES_READ_TWICE;
    ModelCard card = detection.card();
    Table.Row model =
        Table.row()
            .with("file", detection.modelName())
            .with("kind", card.kind())
            .with("classes", String.join(", ", card.classes()))
            .with("patch (pixels)", map.patchPx())
            .with("threshold", detection.threshold())
            .with(
                "boundary",
                map.refined() ? "refined" : map.patchPx() > 1 ? "plain grid" : "plain pixels")
            .with(
                "training patients",
                card.patients().isEmpty() ? "unknown" : card.patients().size());
    card.validation()
        .scores()
        .forEach((name, score) -> model.with("validation " + name, Numbers.format(score, 3)));
    Html page =
        new Html("Margin of " + detection.image().name())
            .notes(notes())
            .figure(sharpEnough ? figure(new Figure.Layer(overview, map.cellPx())) : figure())
            .heading("Measurements")
            .paragraph(
                "Lengths are in %1$s, and areas in %1$s\u00b2.".formatted(map.extent().unit()))
            .table(summary());
    if (detection.margin().areas().size() > 1) {
      page.heading("Outlines").table(regions());
    }
    return page.heading("Model").table(model.table()).paragraph(card.validation().caveat());
  }
}
