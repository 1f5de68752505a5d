package org.spectralmargins.report;

import java.awt.geom.Line2D;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.geom.LineString;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Workers;
import org.spectralmargins.io.Output;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.io.labels.GeoJsonFile;
import org.spectralmargins.io.labels.RoiSetFile;
import org.spectralmargins.io.stack.PictureFile;
import org.spectralmargins.io.stack.TiffStack;
import org.spectralmargins.margin.Assessment;
import org.spectralmargins.margin.ClassArea;
import org.spectralmargins.margin.Detection;
import org.spectralmargins.margin.Margin;
import org.spectralmargins.margin.map.ClassMap;

/** The files that a margin is saved as. All are written piece by piece. */
record MarginFiles(MarginReport report, Path folder, Progress progress) {
  static final String GEOJSON = "margin.geojson";
  static final String PROBABILITY = "probability.tif";

  /** Full-size maps of a larger image would not open in ImageJ, so they keep one pixel a cell. */
  private static final long MOST_FULL_SIZE_PIXELS = 1L << 28;

  /** The same for the stack of all classes, in samples. */
  private static final long MOST_FULL_SIZE_SAMPLES = 1L << 26;

  private static final int THUMBNAIL_SIDE = 256;

  /** The page takes longest, and the other files are written meanwhile. */
  void write() {
    List<Output.Content> parts =
        new ArrayList<>(
            List.of(in -> new MarginPage(report).html().write(in.resolve(MarginReport.PAGE))));
    if (report.subject() instanceof Detection detection) {
      parts.add(in -> writeMaps(detection));
      parts.add(in -> writeClasses(detection.extent()));
    }
    parts.add(in -> writeMargin());
    Workers.forEach(
        parts.size(),
        Progress.Task.NONE,
        () ->
            i -> {
              try {
                parts.get(i).writeTo(folder);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
  }

  private void writeMargin() throws IOException {
    Assessment subject = report.subject();
    RoiSetFile.write(
        subject.margin().outlines(), Optional.of(subject.extent()), folder.resolve("margin.zip"));
    GeoJsonFile.write(marginFeatures(), subject.extent(), folder.resolve(GEOJSON));
    report.summary().write(folder.resolve("summary.csv"));
    report.edges().write(folder.resolve("edges.csv"));
    report.regions().write(folder.resolve("regions.csv"));
    Cube thumbnail = report.figure(report.overview().shrunkTo(THUMBNAIL_SIDE)).flatten();
    Files.write(
        folder.resolve(MarginReport.THUMBNAIL), PictureFile.toPng(thumbnail, Progress.Task.NONE));
  }

  private void writeClasses(Extent extent) throws IOException {
    List<GeoJsonFile.Feature> features = new ArrayList<>();
    for (ClassArea area : report.classes()) {
      for (int i = 0; i < area.pieces().size(); i++) {
        features.add(
            new GeoJsonFile.Feature(
                area.nameOf(i), area.name(), area.color(), area.pieces().get(i)));
      }
    }
    GeoJsonFile.write(features, extent, folder.resolve("classes.geojson"));
    RoiSetFile.write(
        () -> report.classes().stream().flatMap(ClassArea::outlines).iterator(),
        Optional.of(extent),
        folder.resolve("classes.zip"));
    report.classTable().write(folder.resolve("classes.csv"));
  }

  private void writeMaps(Detection detection) throws IOException {
    ClassMap map = detection.map();
    long pixels = detection.image().pixelCount();
    boolean fullSize = pixels <= MOST_FULL_SIZE_PIXELS;
    Cube all = map.probabilities();
    write(map, detection.probability(), fullSize, PROBABILITY);
    write(map, all, pixels * all.channelCount() <= MOST_FULL_SIZE_SAMPLES, "probabilities.tif");
    write(map, map.likeliest(), fullSize, "classes.tif");
    write(detection.mask(fullSize), "mask.tif");
    int positive = detection.card().positiveIndex();
    Table.write(
        List.of("x", "y", "probability"),
        map.prediction()
            .patches()
            .get()
            .map(p -> List.of(p.x(), p.y(), p.probabilities()[positive])),
        folder.resolve("patches.csv"));
  }

  private void write(ClassMap map, Cube cells, boolean fullSize, String name) throws IOException {
    write(fullSize ? map.atFullSize(cells) : cells, name);
  }

  private void write(Cube map, String name) throws IOException {
    TiffStack.writeMap(map, folder.resolve(name), progress.task("Writing " + name));
  }

  /** The margin carries the positive class, so that QuPath shows it as that class. */
  private List<GeoJsonFile.Feature> marginFeatures() {
    Margin margin = report.subject().margin();
    List<GeoJsonFile.Feature> features = new ArrayList<>();
    for (Margin.Area area : margin.areas()) {
      String className =
          area.kind() == Margin.Kind.MARGIN ? report.subject().positive() : area.kind().label();
      features.add(
          new GeoJsonFile.Feature(area.name(), className, area.kind().color(), area.polygon()));
    }
    for (Outline outline : margin.lines()) {
      Line2D way = (Line2D) outline.shape();
      LineString line =
          new LineSegment(way.getX1(), way.getY1(), way.getX2(), way.getY2())
              .toGeometry(new GeometryFactory());
      // A line of no length is not valid GeoJSON geometry.
      Geometry geometry = line.getLength() > 0 ? line : line.getStartPoint();
      features.add(
          new GeoJsonFile.Feature(outline.name(), Margin.CLEARANCE, outline.color(), geometry));
    }
    return features;
  }
}
