package org.spectralmargins.io.labels;

import java.awt.Rectangle;
import java.awt.Shape;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Rasterizer;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.Limits;

/**
 * Named areas, lines and points. Where areas overlap the smaller wins, as when a focus is drawn
 * inside normal tissue. A line or point wins over them, and labels every cell that it passes.
 */
public final class OutlineLabels implements Labels {
  private final String source;
  private final List<Outline> areas;
  private final List<Outline> lines;
  private final List<String> classes;
  private final Optional<Extent> extent;
  private final List<Layer> layers;

  private record Layer(int label, Rasterizer rasterizer, double size) {}

  /** A point is a line of no length. */
  public OutlineLabels(String source, List<Outline> outlines, Optional<Extent> extent) {
    requireWithinLimits(source, outlines);
    this.source = source;
    this.areas = outlines.stream().filter(outline -> !outline.isLine()).toList();
    this.lines = outlines.stream().filter(Outline::isLine).toList();
    this.classes =
        ClassNames.distinct(
            outlines.stream().map(Outline::name).filter(name -> !ClassNames.isIgnored(name)));
    this.extent = extent;
    this.layers =
        areas.stream()
            .map(this::layer)
            .sorted(Comparator.comparing(Layer::size).reversed())
            .toList();
  }

  /** A single area with a name. */
  public static OutlineLabels of(String name, Shape area) {
    return new OutlineLabels(
        name, List.of(new Outline(name, area, Palette.YELLOW)), Optional.empty());
  }

  private static void requireWithinLimits(String source, List<Outline> outlines) {
    if (outlines.size() > Limits.OUTLINES) {
      throw new BadInputException(
          "%s has more than the limit of %s outlines.".formatted(source, Limits.OUTLINES));
    }
    int reach = 2 * Limits.SIDE_PX;
    for (Outline outline : outlines) {
      Rectangle2D box = outline.shape().getBounds2D();
      if (!(Math.max(
              Math.max(-box.getMinX(), box.getMaxX()), Math.max(-box.getMinY(), box.getMaxY()))
          <= reach)) {
        throw new BadInputException(
            "%s has a point more than %s pixels from the image's corner.".formatted(source, reach));
      }
    }
  }

  private Layer layer(Outline area) {
    Rasterizer rasterizer = new Rasterizer(area.shape());
    return new Layer(
        ClassNames.indexOf(classes, area.name()) + 1, rasterizer, rasterizer.roughArea());
  }

  public List<Outline> areas() {
    return areas;
  }

  /** Its areas and its lines. */
  public List<Outline> outlines() {
    return Stream.concat(areas.stream(), lines.stream()).toList();
  }

  /** What the user wants left out of everything, if there is any such area. */
  public Optional<Labels> ignored() {
    List<Outline> marked =
        areas.stream()
            .filter(
                area ->
                    ClassNames.isIgnored(area.name())
                        && !area.name().equalsIgnoreCase(ClassNames.UNLABELLED))
            .map(area -> new Outline("ignored", area.shape(), area.color()))
            .toList();
    return marked.isEmpty()
        ? Optional.empty()
        : Optional.of(new OutlineLabels(source, marked, extent));
  }

  /** With the classes that are derived from one given its name. */
  public OutlineLabels mergedInto(String general) {
    return new OutlineLabels(
        source,
        outlines().stream()
            .map(
                each ->
                    ClassNames.isA(each.name(), general)
                            && each.name().contains(":")
                            && !ClassNames.isIgnored(each.name())
                        ? new Outline(
                            each.name().strip().substring(0, general.strip().length()),
                            each.shape(),
                            each.color())
                        : each)
            .toList(),
        extent);
  }

  /** Whether a class is marked, but not outlined. */
  public boolean hasOnlyLines(String className) {
    Predicate<Outline> isOfClass =
        outline -> outline.name().strip().equalsIgnoreCase(className.strip());
    return lines.stream().anyMatch(isOfClass) && areas.stream().noneMatch(isOfClass);
  }

  @Override
  public String source() {
    return source;
  }

  @Override
  public List<String> classes() {
    return classes;
  }

  @Override
  public Optional<Extent> extent() {
    return extent;
  }

  @Override
  public Rectangle2D bounds() {
    return outlines().stream()
        .map(area -> area.shape().getBounds2D())
        .reduce(Rectangle2D::createUnion)
        .orElseGet(Rectangle2D.Double::new);
  }

  @Override
  public int[] rasterize(Region cells, double step) {
    int[] labels = new int[cells.area()];
    for (Layer layer : layers) {
      layer
          .rasterizer()
          .scan(
              cells,
              step,
              (y, from, to) ->
                  Arrays.fill(labels, cells.index(from, y), cells.index(to, y), layer.label()));
    }
    Rectangle2D frame =
        new Rectangle2D.Double(
            cells.x() * step, cells.y() * step, cells.width() * step, cells.height() * step);
    for (Outline line : lines) {
      if (frame.intersectsLine((Line2D) line.shape())) {
        mark(
            (Line2D) line.shape(),
            ClassNames.indexOf(classes, line.name()) + 1,
            cells,
            step,
            labels);
      }
    }
    return labels;
  }

  private static void mark(Line2D line, int label, Region cells, double step, int[] labels) {
    int stops = (int) Math.ceil(2 * line.getP1().distance(line.getP2()) / step) + 1;
    for (int i = 0; i <= stops; i++) {
      double share = (double) i / stops;
      int x = (int) Math.floor((line.getX1() + share * (line.getX2() - line.getX1())) / step);
      int y = (int) Math.floor((line.getY1() + share * (line.getY2() - line.getY1())) / step);
      if (x >= cells.x() && x < cells.right() && y >= cells.y() && y < cells.bottom()) {
        labels[cells.index(x, y)] = label;
      }
    }
  }

  /** A hand may stray over the edge, so an outline is refused only when most of it lies outside. */
  @Override
  public void requireWithin(Cube image) {
    Rectangle2D frame = new Rectangle(image.width(), image.height());
    for (Outline area : outlines()) {
      Rectangle2D box = area.shape().getBounds2D();
      Rectangle2D inside = box.createIntersection(frame);
      double insideArea = inside.isEmpty() ? 0 : inside.getWidth() * inside.getHeight();
      if (area.isLine()
          ? lines.stream()
              .noneMatch(
                  other ->
                      other.name().equals(area.name())
                          && frame.intersectsLine((Line2D) other.shape()))
          : insideArea < box.getWidth() * box.getHeight() / 2) {
        throw new BadInputException(
            "The outline \"%s\" in %s lies outside %s, which is %s x %s pixels; was it drawn on another image?"
                .formatted(area.name(), source, image.name(), image.width(), image.height()));
      }
    }
  }
}
