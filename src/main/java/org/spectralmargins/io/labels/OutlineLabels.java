package org.spectralmargins.io.labels;

import java.awt.Rectangle;
import java.awt.Shape;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Rasterizer;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.Limits;

/**
 * Named areas. Where they overlap the smaller wins, as when a focus is drawn inside normal tissue.
 */
public final class OutlineLabels implements Labels {
  private final String source;
  private final List<Outline> areas;
  private final List<String> classes;
  private final Optional<Extent> extent;
  private final List<Layer> layers;

  private record Layer(int label, Rasterizer rasterizer, double size) {}

  /** Lines label nothing and are left out. */
  public OutlineLabels(String source, List<Outline> outlines, Optional<Extent> extent) {
    requireWithinLimits(source, outlines);
    this.source = source;
    this.areas = outlines.stream().filter(outline -> !outline.isLine()).toList();
    this.classes = ClassNames.distinct(areas.stream().map(Outline::name));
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
    return areas.stream()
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
    return labels;
  }

  /** A hand may stray over the edge, so an outline is refused only when most of it lies outside. */
  @Override
  public void requireWithin(Cube image) {
    Rectangle2D frame = new Rectangle(image.width(), image.height());
    for (Outline area : areas) {
      Rectangle2D box = area.shape().getBounds2D();
      Rectangle2D inside = box.createIntersection(frame);
      double insideArea = inside.isEmpty() ? 0 : inside.getWidth() * inside.getHeight();
      if (insideArea < box.getWidth() * box.getHeight() / 2) {
        throw new BadInputException(
            "The outline \"%s\" in %s lies outside %s, which is %s x %s pixels; was it drawn on another image?"
                .formatted(area.name(), source, image.name(), image.width(), image.height()));
      }
    }
  }
}
