package org.spectralmargins.image;

import java.awt.Shape;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/**
 * Finds the cells of a grid whose centres lie inside a shape, by the even-odd rule. Thread safe.
 */
public final class Rasterizer {
  private static final double CURVE_TOLERANCE = 0.05;
  private static final int ROUGH_CELLS = 256;

  private final Rectangle2D bounds;

  /** The edges that cross each band of rows, so that a row looks at few of them. */
  private final List<List<Edge>> bands = new ArrayList<>();

  private final double bandHeight;

  private record Edge(double topX, double topY, double bottomY, double slope) {}

  public Rasterizer(Shape shape) {
    bounds = shape.getBounds2D();
    List<Edge> edges = new ArrayList<>();
    forEachRing(
        shape,
        ring -> {
          for (int i = 0; i < ring.size(); i++) {
            double[] a = ring.get(i);
            double[] b = ring.get((i + 1) % ring.size());
            double[] top = a[1] < b[1] ? a : b;
            if (a[1] != b[1]) {
              edges.add(
                  new Edge(top[0], top[1], Math.max(a[1], b[1]), (b[0] - a[0]) / (b[1] - a[1])));
            }
          }
        });
    // Bands as high as four average edges list each edge little more than once.
    bandHeight =
        Math.max(1, 4 * edges.stream().mapToDouble(e -> e.bottomY - e.topY).average().orElse(0));
    for (Edge edge : edges) {
      for (int band = band(edge.topY); band <= band(edge.bottomY); band++) {
        while (bands.size() <= band) {
          bands.add(new ArrayList<>());
        }
        bands.get(band).add(edge);
      }
    }
  }

  /** Hands over the x, y points of each ring of a shape, with curves flattened. */
  public static void forEachRing(Shape shape, Consumer<List<double[]>> rings) {
    List<double[]> ring = new ArrayList<>();
    double[] point = new double[6];
    for (PathIterator path = shape.getPathIterator(null, CURVE_TOLERANCE);
        !path.isDone();
        path.next()) {
      int segment = path.currentSegment(point);
      if (segment == PathIterator.SEG_MOVETO && !ring.isEmpty()) {
        rings.accept(ring);
        ring = new ArrayList<>();
      }
      if (segment != PathIterator.SEG_CLOSE) {
        ring.add(Arrays.copyOf(point, 2));
      }
    }
    if (!ring.isEmpty()) {
      rings.accept(ring);
    }
  }

  /** Reports the spans within a region of a grid whose cells are {@code step} pixels wide. */
  public void scan(Region cells, double step, Spans spans) {
    if (!bounds.intersects(
        cells.x() * step, cells.y() * step, cells.width() * step, cells.height() * step)) {
      return;
    }
    int end = Math.min(cells.bottom(), firstCellAfter(bounds.getMaxY() / step));
    for (int y = Math.max(cells.y(), firstCellAfter(bounds.getMinY() / step)); y < end; y++) {
      double[] row = crossings(y, step);
      for (int i = 0; i + 1 < row.length; i += 2) {
        int from = Math.max(cells.x(), firstCellAfter(row[i]));
        int to = Math.min(cells.right(), firstCellAfter(row[i + 1]));
        if (from < to) {
          spans.fill(y, from, to);
        }
      }
    }
  }

  /** The area in pixels, counted on a coarse grid. */
  public double roughArea() {
    double step = Math.max(1, Math.max(bounds.getWidth(), bounds.getHeight()) / ROUGH_CELLS);
    Region cells =
        new Region(
            (int) (bounds.getX() / step), (int) (bounds.getY() / step), ROUGH_CELLS, ROUGH_CELLS);
    LongAdder count = new LongAdder();
    scan(cells.grow(1), step, (y, from, to) -> count.add(to - from));
    return count.doubleValue() * step * step;
  }

  /** Where the outline crosses the middle of a row of cells, in cells from left to right. */
  private double[] crossings(int y, double step) {
    double middle = (y + 0.5) * step;
    List<Edge> near = band(middle) < bands.size() ? bands.get(band(middle)) : List.of();
    double[] crossings = new double[near.size()];
    int count = 0;
    for (Edge edge : near) {
      if (edge.topY < middle && middle <= edge.bottomY) {
        crossings[count++] = (edge.topX + (middle - edge.topY) * edge.slope) / step;
      }
    }
    Arrays.sort(crossings, 0, count);
    return Arrays.copyOf(crossings, count);
  }

  private int band(double y) {
    return Math.max(0, (int) ((y - bounds.getMinY()) / bandHeight));
  }

  /** A centre exactly on an edge belongs to the shape before it, as in ImageJ. */
  private static int firstCellAfter(double position) {
    return (int) Math.floor(position + 0.5);
  }
}
