package org.spectralmargins.margin;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.util.GeometryFixer;
import org.locationtech.jts.geom.util.PolygonExtracter;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Rasterizer;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.learn.model.Ground;
import org.spectralmargins.learn.model.ModelImage;
import org.spectralmargins.learn.pixels.PixelInput;
import org.spectralmargins.margin.map.Mapper;
import org.spectralmargins.spectral.ground.Tissue;

/** The margin that a person has drawn or corrected, measured as a detected one is. */
public record Measurement(
    Cube image, String positive, Margin margin, Cube overview, double cellPx, boolean isMueller)
    implements Assessment {

  /**
   * Measures one class of some labels. Our own foci and unassessed areas among them keep their
   * meaning.
   *
   * @param positive may be null where just one class can be meant
   */
  public static Measurement of(
      Cube image, Labels drawn, @Nullable String positive, EdgeRules rules, Progress progress) {
    drawn.requireWithin(image);
    String name = positiveAmong(drawn, positive);
    ModelImage seen = PixelInput.groundOf(image);
    Cube appearance = Mapper.appearance(seen, progress);
    Tracer tracer = new Tracer(Extent.of(image), seen.cellPx());
    Predicate<String> isMargin =
        each ->
            each.equalsIgnoreCase(name)
                || Margin.Kind.named(each).equals(Optional.of(Margin.Kind.MARGIN));
    List<Polygon> margins = polygons(drawn, isMargin, tracer);
    List<Polygon> foci = polygons(drawn, isOfKind(Margin.Kind.FOCUS), tracer);
    Mask cells = tracer.cellsOf(Stream.concat(margins.stream(), foci.stream()).toList());
    Mask unassessed = tracer.cellsOf(polygons(drawn, isOfKind(Margin.Kind.NOT_ASSESSED), tracer));
    Tissue tissue =
        seen.ground()
            .tissue(appearance)
            .vouchedFor(cells)
            .doubting(Tissue.Reason.DRAWN, unassessed.minus(cells));
    boolean isMueller = !(seen.ground() instanceof Ground.Stained);
    Margin margin =
        Margin.of(margins, foci, cells, tissue, new Gauge(tissue, tracer, rules, isMueller));
    return new Measurement(
        image, name, margin, seen.ground().picture(appearance), seen.cellPx(), isMueller);
  }

  private static Predicate<String> isOfKind(Margin.Kind kind) {
    return name -> Margin.Kind.named(name).equals(Optional.of(kind));
  }

  /** Outlines that nobody has named are added to the margin, as when it is corrected in Fiji. */
  private static String positiveAmong(Labels drawn, @Nullable String positive) {
    List<String> own =
        drawn.classes().stream()
            .filter(name -> Margin.Kind.named(name).isEmpty() && !ClassNames.isAutomatic(name))
            .toList();
    int found = positive == null ? -1 : ClassNames.indexOf(own, positive);
    if (found < 0 && own.size() > (positive == null ? 1 : 0)) {
      throw new BadInputException(
          "Set \"positive\" to the class to measure: %s has %s%s."
              .formatted(
                  drawn.source(),
                  String.join(", ", own),
                  positive == null ? "" : ", but no \"" + positive + "\""));
    }
    String name =
        own.isEmpty()
            ? Objects.requireNonNullElse(positive, Margin.Kind.MARGIN.label())
            : own.get(Math.max(0, found));
    if (drawn instanceof OutlineLabels outlines && outlines.hasOnlyLines(name)) {
      throw new BadInputException(
          drawn.source() + " marks " + name + " with lines or points, but a margin is an area.");
    }
    return name;
  }

  /** The union of some classes, the largest piece first. Drawn outlines keep their own points. */
  private static List<Polygon> polygons(Labels drawn, Predicate<String> isWanted, Tracer tracer) {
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
    List<Geometry> own =
        outlines.areas().stream().filter(isOwn).map(Measurement::geometry).toList();
    // As in training, an area of another class that is drawn within a larger one is cut out of it.
    List<Geometry> others =
        outlines.areas().stream()
            .filter(area -> !isOwn.test(area) && Margin.Kind.named(area.name()).isEmpty())
            .map(Measurement::geometry)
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
    List<?> pieces = PolygonExtracter.getPolygons(all);
    return pieces.stream()
        .map(Polygon.class::cast)
        .filter(piece -> !piece.isEmpty())
        .sorted(Comparator.comparingDouble(Polygon::getArea).reversed())
        .toList();
  }

  /** By the even-odd rule. A hand may cross its own line. */
  private static Geometry geometry(Outline area) {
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
