package org.spectralmargins.report;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.io.labels.GeoJsonFile;
import org.spectralmargins.io.labels.RoiSetFile;
import org.spectralmargins.margin.ClassArea;
import org.spectralmargins.margin.Detection;
import org.spectralmargins.margin.Margin;
import org.spectralmargins.margin.map.ClassMap;

/** The files that a detection is saved as. All are written piece by piece. */
record MarginFiles(Detection detection, List<ClassArea> classes, Path folder, Progress progress) {
  /** Full-size maps of a larger image would not open in ImageJ, so they keep one pixel a cell. */
  private static final long MOST_FULL_SIZE_PIXELS = 1L << 28;

  /** The same for the stack of all classes, in samples. */
  private static final long MOST_FULL_SIZE_SAMPLES = 1L << 26;

  void write() throws IOException {
    writeMaps();
    int positive = detection.card().positiveIndex();
    Table.write(
        List.of("x", "y", "probability"),
        detection
            .map()
            .prediction()
            .patches()
            .get()
            .map(p -> List.of(p.x(), p.y(), p.probabilities()[positive])),
        folder.resolve("patches.csv"));
    Optional<Extent> extent = Optional.of(detection.extent());
    RoiSetFile.write(detection.margin().outlines(), extent, folder.resolve("margin.zip"));
    GeoJsonFile.write(marginFeatures(), detection.extent(), folder.resolve("margin.geojson"));
    RoiSetFile.write(
        () -> classes.stream().flatMap(ClassArea::outlines).iterator(),
        extent,
        folder.resolve("classes.zip"));
    GeoJsonFile.write(classFeatures(), detection.extent(), folder.resolve("classes.geojson"));
  }

  private List<GeoJsonFile.Feature> classFeatures() {
    List<GeoJsonFile.Feature> features = new ArrayList<>();
    for (ClassArea area : classes) {
      for (int i = 0; i < area.pieces().size(); i++) {
        features.add(
            new GeoJsonFile.Feature(
                area.nameOf(i), area.name(), area.color(), area.pieces().get(i)));
      }
    }
    return features;
  }

  private void writeMaps() throws IOException {
    ClassMap map = detection.map();
    long pixels = detection.image().pixelCount();
    boolean fullSize = pixels <= MOST_FULL_SIZE_PIXELS;
    Cube all = map.prediction().probabilities();
    write(detection.probability(), fullSize, "probability.tif");
    write(all, pixels * all.channelCount() <= MOST_FULL_SIZE_SAMPLES, "probabilities.tif");
    write(map.likeliest(), fullSize, "classes.tif");
    CubeFiles.write(detection.mask(fullSize), folder.resolve("mask.tif"), progress);
  }

  private void write(Cube cells, boolean fullSize, String name) throws IOException {
    CubeFiles.write(
        fullSize ? detection.map().atFullSize(cells) : cells, folder.resolve(name), progress);
  }

  /** The margin carries the positive class, so that QuPath shows it as that class. */
  private List<GeoJsonFile.Feature> marginFeatures() {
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
}
