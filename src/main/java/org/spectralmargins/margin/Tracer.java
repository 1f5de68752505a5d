package org.spectralmargins.margin;

import java.awt.Shape;
import java.awt.geom.Path2D;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.locationtech.jts.awt.ShapeWriter;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.util.PolygonExtracter;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;
import org.locationtech.jts.simplify.TopologyPreservingSimplifier;
import org.spectralmargins.image.Mask;
import org.spectralmargins.io.labels.Extent;

/**
 * Turns masks over one image into valid polygons, holes included, in the image's pixel coordinates.
 *
 * @param cellPx the image's pixels in the side of a mask's cell
 */
public record Tracer(Extent extent, double cellPx) {
  static final GeometryFactory GEOMETRY = new GeometryFactory();

  /** Takes out the steps of the cells, which would lengthen the perimeter. */
  private static final double TOLERANCE_CELLS = 0.6;

  /** Right, down, left and up. */
  private static final int[] DX = {1, 0, -1, 0};

  private static final int[] DY = {0, 1, 0, -1};

  /** Smooth outlines of a mask's pieces, the largest first. */
  public List<Polygon> smooth(Mask mask) {
    return polygons(
        TopologyPreservingSimplifier.simplify(midpoints(mask), TOLERANCE_CELLS * cellPx));
  }

  /** Outlines that follow the corners of the cells, the largest first. */
  List<Polygon> blocky(Mask mask) {
    List<Geometry> runs = new ArrayList<>();
    for (int y = 0; y < mask.height(); y++) {
      for (int x = 0; x < mask.width(); x++) {
        int start = x;
        while (mask.has(x, y)) {
          x++;
        }
        if (x > start) {
          runs.add(
              GEOMETRY.toGeometry(
                  new Envelope(start * cellPx, x * cellPx, y * cellPx, (y + 1) * cellPx)));
        }
      }
    }
    Geometry union = OverlayNGRobust.union(runs, GEOMETRY);
    return polygons(TopologyPreservingSimplifier.simplify(clip(union), 0));
  }

  /** Outlines through the middle of each cell's side, so that those of adjoining masks coincide. */
  Geometry midpoints(Mask mask) {
    // Repeating the outermost cells carries outlines past the image's border, where they are cut.
    Mask padded =
        Mask.of(
            mask.width() + 2,
            mask.height() + 2,
            (x, y) ->
                mask.has(
                    Math.max(0, Math.min(mask.width() - 1, x - 1)),
                    Math.max(0, Math.min(mask.height() - 1, y - 1))));
    int[] labels = padded.pieces().labels();
    BitSet topsDone = new BitSet();
    Map<Integer, List<LinearRing>> rings = new TreeMap<>();
    for (int cell = 0; cell < labels.length; cell++) {
      int x = cell % padded.width();
      int y = cell / padded.width();
      if (padded.has(x, y) && !padded.has(x, y - 1) && !topsDone.get(cell)) {
        rings
            .computeIfAbsent(labels[cell], label -> new ArrayList<>())
            .add(follow(padded, x, y, topsDone));
      }
    }
    // In reading order, the first ring of a piece is its shell.
    Polygon[] pieces =
        rings.values().stream()
            .map(
                all ->
                    GEOMETRY.createPolygon(
                        all.get(0), all.stream().skip(1).toArray(LinearRing[]::new)))
            .toArray(Polygon[]::new);
    return clip(GEOMETRY.createMultiPolygon(pieces));
  }

  /** The whole image. */
  Geometry frame() {
    return GEOMETRY.toGeometry(new Envelope(0, extent.width(), 0, extent.height()));
  }

  public static Shape toShape(Polygon polygon) {
    Path2D path = new Path2D.Double(Path2D.WIND_EVEN_ODD);
    path.append(new ShapeWriter().toShape(polygon), false);
    return path;
  }

  /** Walks from the top side of a cell round the outline, keeping the mask on the right. */
  private LinearRing follow(Mask mask, int startX, int startY, BitSet topsDone) {
    List<Coordinate> points = new ArrayList<>();
    int x = startX;
    int y = startY;
    int heading = 0;
    do {
      int left = (heading + 3) % 4;
      if (heading == 0) {
        topsDone.set(y * mask.width() + x);
      }
      points.add(
          new Coordinate((x - 0.5 + DX[left] / 2.0) * cellPx, (y - 0.5 + DY[left] / 2.0) * cellPx));
      if (mask.has(x + DX[heading], y + DY[heading])) {
        x += DX[heading];
        y += DY[heading];
        if (mask.has(x + DX[left], y + DY[left])) {
          x += DX[left];
          y += DY[left];
          heading = left;
        }
      } else {
        heading = (heading + 1) % 4;
      }
    } while (x != startX || y != startY || heading != 0);
    points.add(points.get(0));
    return GEOMETRY.createLinearRing(points.toArray(Coordinate[]::new));
  }

  private Geometry clip(Geometry area) {
    Geometry inside = OverlayNGRobust.overlay(area, frame(), OverlayNG.INTERSECTION);
    return GEOMETRY.createMultiPolygon(polygons(inside).toArray(Polygon[]::new));
  }

  private static List<Polygon> polygons(Geometry geometry) {
    List<?> parts = PolygonExtracter.getPolygons(geometry);
    return parts.stream()
        .map(Polygon.class::cast)
        .filter(polygon -> polygon.getArea() > 0)
        .sorted(Comparator.comparingDouble(Polygon::getArea).reversed())
        .toList();
  }
}
