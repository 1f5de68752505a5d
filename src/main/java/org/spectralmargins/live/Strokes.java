package org.spectralmargins.live;

import java.awt.Color;
import java.awt.geom.Line2D;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.io.labels.GeoJsonFile;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.margin.Areas;
import org.spectralmargins.margin.Tracer;

/**
 * The painted areas of one slide, by class. They never overlap: a later stroke covers earlier ones.
 */
public record Strokes(Extent extent, Map<String, List<Polygon>> byClass) {
  /** A line or a point must be sure to cover the middle of a cell. */
  private static final double REACH_CELLS = 0.75;

  private static final GeometryFactory GEOMETRY = new GeometryFactory();

  /** Any labels as strokes. */
  static Strokes of(Labels labels, Extent extent, double cellPx) {
    Map<String, List<Polygon>> areas = new LinkedHashMap<>();
    for (String name : labels.classes()) {
      areas.put(name, Areas.of(labels, name::equalsIgnoreCase, new Tracer(extent, 1)));
    }
    Strokes strokes = new Strokes(extent, areas);
    for (String name : labels instanceof OutlineLabels ? labels.classes() : List.<String>of()) {
      List<Outline> lines =
          ((OutlineLabels) labels)
              .outlines().stream()
                  .filter(o -> o.isLine() && o.name().strip().equalsIgnoreCase(name))
                  .toList();
      strokes = lines.isEmpty() ? strokes : strokes.with(name, areaOf(lines, cellPx));
    }
    return strokes;
  }

  static Geometry areaOf(List<Outline> drawn, double cellPx) {
    Geometry[] lines =
        drawn.stream()
            .filter(Outline::isLine)
            .map(outline -> (Line2D) outline.shape())
            .map(
                line ->
                    new LineSegment(line.getX1(), line.getY1(), line.getX2(), line.getY2())
                        .toGeometry(GEOMETRY))
            .toArray(Geometry[]::new);
    Stream<Geometry> areas = drawn.stream().filter(outline -> !outline.isLine()).map(Areas::of);
    Geometry widened = GEOMETRY.createGeometryCollection(lines).buffer(REACH_CELLS * cellPx, 2);
    return OverlayNGRobust.union(Stream.concat(areas, Stream.of(widened)).toList(), GEOMETRY)
        .buffer(0);
  }

  /** With an area given to a class, or to none. */
  Strokes with(@Nullable String className, Geometry area) {
    Geometry frame = GEOMETRY.toGeometry(new Envelope(0, extent.width(), 0, extent.height()));
    Geometry stroke = OverlayNGRobust.overlay(area, frame, OverlayNG.INTERSECTION).buffer(0);
    Map<String, List<Polygon>> next = new LinkedHashMap<>(byClass);
    if (className != null && next.keySet().stream().noneMatch(className::equalsIgnoreCase)) {
      next.put(className, List.of());
    }
    next.replaceAll(
        (name, pieces) -> {
          Map<Boolean, List<Polygon>> near =
              pieces.stream()
                  .collect(
                      Collectors.partitioningBy(
                          piece ->
                              piece
                                  .getEnvelopeInternal()
                                  .intersects(stroke.getEnvelopeInternal())));
          Geometry touched = GEOMETRY.buildGeometry(near.getOrDefault(true, List.of())).buffer(0);
          Geometry changed =
              OverlayNGRobust.overlay(
                  touched,
                  stroke,
                  name.equalsIgnoreCase(className) ? OverlayNG.UNION : OverlayNG.DIFFERENCE);
          return Stream.concat(near.getOrDefault(false, List.of()).stream(), Areas.pieces(changed))
              .toList();
        });
    return new Strokes(extent, next);
  }

  OutlineLabels labels(String source) {
    List<Outline> outlines = new ArrayList<>();
    byClass.forEach(
        (name, pieces) ->
            pieces.forEach(
                piece -> outlines.add(new Outline(name, Tracer.toShape(piece), Palette.YELLOW))));
    return new OutlineLabels(source, outlines, Optional.of(extent));
  }

  void write(Path file, Function<String, Color> colors) throws IOException {
    List<GeoJsonFile.Feature> features = new ArrayList<>();
    byClass.forEach(
        (name, pieces) ->
            pieces.forEach(
                piece ->
                    features.add(new GeoJsonFile.Feature(name, name, colors.apply(name), piece))));
    GeoJsonFile.write(features, extent, file);
  }
}
