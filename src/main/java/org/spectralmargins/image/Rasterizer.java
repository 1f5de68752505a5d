package org.spectralmargins.image;

import java.awt.Shape;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/**
 * Finds the cells of a grid whose centres lie inside a shape, by the even-odd rule. Thread safe.
 */
public final class Rasterizer {
  private static final double CURVE_TOLERANCE = 0.05;
  private static final int ROUGH_CELLS = 256;

  private final List<Edge> edges = new ArrayList<>();
  private final Rectangle2D bounds;

  private record Edge(double topX, double topY, double bottomY, double slope) {}

  /** Receives the cells {@code from} up to but not including {@code to} of one row. */
  @FunctionalInterface
  public interface Spans {
    void fill(int y, int from, int to);
  }

  public Rasterizer(Shape shape) {
    bounds = shape.getBounds2D();
    for (List<double[]> ring : rings(shape)) {
      for (int i = 0; i < ring.size(); i++) {
        double[] a = ring.get(i);
        double[] b = ring.get((i + 1) % ring.size());
        double[] top = a[1] < b[1] ? a : b;
        if (a[1] != b[1]) {
          edges.add(new Edge(top[0], top[1], Math.max(a[1], b[1]), (b[0] - a[0]) / (b[1] - a[1])));
        }
      }
    }
  }

  /** The x, y points of each ring of a shape, with curves flattened. */
  public static List<List<double[]>> rings(Shape shape) {
    List<List<double[]>> rings = new ArrayList<>();
    double[] point = new double[6];
    for (PathIterator path = shape.getPathIterator(null, CURVE_TOLERANCE);
        !path.isDone();
        path.next()) {
      int segment = path.currentSegment(point);
      if (segment == PathIterator.SEG_MOVETO) {
        rings.add(new ArrayList<>());
      }
      if (segment != PathIterator.SEG_CLOSE) {
        rings.get(rings.size() - 1).add(Arrays.copyOf(point, 2));
      }
    }
    return rings;
  }

  /** Reports the spans within a region of a grid whose cells are {@code step} pixels wide. */
  public void scan(Region cells, double step, Spans spans) {
    if (!bounds.intersects(
        cells.x() * step, cells.y() * step, cells.width() * step, cells.height() * step)) {
      return;
    }
    Map<Integer, List<Double>> crossings = new HashMap<>();
    for (Edge edge : edges) {
      int end = Math.min(cells.bottom(), firstCellAfter(edge.bottomY() / step));
      for (int y = Math.max(cells.y(), firstCellAfter(edge.topY() / step)); y < end; y++) {
        double x = edge.topX() + ((y + 0.5) * step - edge.topY()) * edge.slope();
        crossings.computeIfAbsent(y, row -> new ArrayList<>()).add(x / step);
      }
    }
    crossings.forEach(
        (y, row) -> {
          Collections.sort(row);
          for (int i = 0; i + 1 < row.size(); i += 2) {
            int from = Math.max(cells.x(), firstCellAfter(row.get(i)));
            int to = Math.min(cells.right(), firstCellAfter(row.get(i + 1)));
            if (from < to) {
              spans.fill(y, from, to);
            }
          }
        });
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

  /** A centre exactly on an edge belongs to the shape before it, as in ImageJ. */
  private static int firstCellAfter(double position) {
    return (int) Math.floor(position + 0.5);
  }
}
