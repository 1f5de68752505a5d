package org.spectralmargins.margin;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.util.GeometryFixer;
import org.locationtech.jts.geom.util.PolygonExtracter;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Rasterizer;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.labels.OutlineLabels;

/** Labels of any kind as valid polygons. */
public final class Areas {
  private Areas() {}

  /** The union of some classes, the largest piece first. Drawn outlines keep their own points. */
  public static List<Polygon> of(Labels drawn, Predicate<String> isWanted, Tracer tracer) {
    List<String> classes = drawn.classes();
    if (!(drawn instanceof OutlineLabels outlines)) {
      Tracer fine = tracer.finest();
      return fine.blocky(
          drawn.where(label -> isWanted.test(classes.get(label - 1)), fine.cells(), fine.cellPx()));
    }
    boolean takesUnnamed = isWanted.test(Margin.Kind.MARGIN.label());
    Predicate<Outline> isOwn =
        area ->
            isWanted.test(area.name().strip())
                || (takesUnnamed && ClassNames.isAutomatic(area.name()));
    List<Geometry> own = outlines.areas().stream().filter(isOwn).map(Areas::of).toList();
    // As in training, an area of another class that is drawn within a larger one is cut out of it.
    List<Geometry> others =
        outlines.areas().stream()
            .filter(area -> !isOwn.test(area) && Margin.Kind.named(area.name()).isEmpty())
            .map(Areas::of)
            .toList();
    List<Geometry> kept =
        own.stream()
            .map(
                area ->
                    others.stream()
                        .filter(o -> o.getArea() < area.getArea() && area.covers(o))
                        .reduce(area, Geometry::difference))
            .toList();
    GeometryFactory factory = new GeometryFactory();
    Geometry frame =
        factory.toGeometry(new Envelope(0, tracer.extent().width(), 0, tracer.extent().height()));
    Geometry all =
        OverlayNGRobust.overlay(
            OverlayNGRobust.union(kept, factory).buffer(0), frame, OverlayNG.INTERSECTION);
    return pieces(all).sorted(Comparator.comparingDouble(Polygon::getArea).reversed()).toList();
  }

  public static Stream<Polygon> pieces(Geometry all) {
    List<?> pieces = PolygonExtracter.getPolygons(all);
    return pieces.stream().map(Polygon.class::cast).filter(piece -> !piece.isEmpty());
  }

  /** By the even-odd rule. A hand may cross its own line. */
  public static Geometry of(Outline area) {
    GeometryFactory factory = new GeometryFactory();
    List<Geometry> rings = new ArrayList<>();
    Rasterizer.forEachRing(
        area.shape(),
        ring -> {
          if (ring.size() >= 3) {
            Coordinate[] points =
                Stream.concat(ring.stream(), Stream.of(ring.get(0)))
                    .map(point -> new Coordinate(point[0], point[1]))
                    .toArray(Coordinate[]::new);
            rings.add(GeometryFixer.fix(factory.createPolygon(points)));
          }
        });
    return rings.stream()
        .reduce((a, b) -> OverlayNGRobust.overlay(a, b, OverlayNG.SYMDIFFERENCE))
        .orElseGet(factory::createPolygon);
  }
}
