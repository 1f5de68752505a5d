package org.spectralmargins.margin;

import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Region;

/** One closed walk along the sides of a mask's cells, with the mask on its right. In cells. */
final class Contour {
  /** Right, down, left and up. */
  private static final int[] DX = {1, 0, -1, 0};

  private static final int[] DY = {0, 1, 0, -1};
  private static final int UP = 3;

  /** A parabola through nine points, which takes out the cells' steps and shrinks no curve. */
  private static final int[] SMOOTHING = {-21, 14, 39, 54, 59, 54, 39, 14, -21};

  private static final double SMOOTHING_SUM = Arrays.stream(SMOOTHING).sum();
  private static final int LEAST_SIDES_TO_SMOOTH = 16;

  /**
   * A point moves only between the centres of the two cells that it parts, and stays this far from
   * their common side. So outlines keep apart by more than twice the tolerance, and cannot cross.
   */
  private static final double MOST_SHIFT = 0.3;

  private static final double TOLERANCE = 0.1;
  private static final int LONGEST_STRETCH = 1024;

  private final Region grid;

  /** Each side by its cell's place in reading order, times four, plus its heading. */
  private final long[] sides;

  /** Starts up the left side of a cell, and marks each cell whose left side it passes. */
  Contour(Mask mask, int startX, int startY, BitSet followed) {
    grid = mask.bounds();
    LongStream.Builder walk = LongStream.builder();
    int x = startX;
    int y = startY;
    int heading = UP;
    do {
      if (heading == UP) {
        followed.set(grid.index(x, y));
      }
      walk.add(4L * grid.index(x, y) + heading);
      int left = (heading + 3) % 4;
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
    } while (x != startX || y != startY || heading != UP);
    sides = walk.build().toArray();
  }

  /** Through the cells' corners. Where it meets itself at one, it is split into two rings. */
  List<List<Point2D>> blocky() {
    List<List<Point2D>> rings = new ArrayList<>();
    List<Point2D> ring = new ArrayList<>();
    Map<Point2D, Integer> places = new HashMap<>();
    for (int i = 0; i < sides.length; i++) {
      if (heading(i) != heading(i - 1)) {
        Point2D corner = point(i, -0.5, 0);
        Integer earlier = places.putIfAbsent(corner, ring.size());
        if (earlier != null) {
          List<Point2D> loop = ring.subList(earlier, ring.size());
          rings.add(List.copyOf(loop));
          loop.stream().skip(1).forEach(places::remove);
          loop.clear();
        }
        ring.add(corner);
      }
    }
    rings.add(ring);
    return rings;
  }

  /**
   * Where a field crosses zero between the cells, and along the image's border where it reaches
   * that.
   */
  List<Point2D> smooth(Tracer.Field field) {
    double[] crossings =
        IntStream.range(0, sides.length).mapToDouble(i -> crossing(i, field)).toArray();
    double[] smoothing =
        IntStream.range(0, sides.length).mapToDouble(i -> smoothing(i, crossings)).toArray();
    // Smoothing a tight curve draws it in, which is undone so that the area stays.
    double mean = Arrays.stream(smoothing).average().orElse(0);
    List<Point2D> points = new ArrayList<>();
    for (int i = 0; i < sides.length; i++) {
      if (!isOnBorder(i)) {
        points.add(
            point(i, 0, limited(crossings[i] + (smoothing[i] == 0 ? 0 : smoothing[i] - mean))));
      } else {
        if (!isOnBorder(i - 1)) {
          points.add(point(i, -0.5, 0));
        }
        points.add(point(i, 0.5, 0));
      }
    }
    points.add(points.get(0));
    List<Point2D> kept = new ArrayList<>();
    for (int from = 0, to = 1; to < points.size(); to++) {
      if (to == points.size() - 1 || to - from == LONGEST_STRETCH || isPinned(points, to)) {
        simplify(points, from, to, kept);
        from = to;
      }
    }
    return kept;
  }

  /** The last column and row may be narrower than the rest, so no bend near them is cut short. */
  private boolean isPinned(List<Point2D> points, int i) {
    Point2D point = points.get(i);
    return (point.getX() > grid.width() - 2 || point.getY() > grid.height() - 2)
        && distance(point, points.get(i - 1), points.get(i + 1)) > 1e-9;
  }

  /** Douglas and Peucker's method. It adds the first point of the stretch, but not the last. */
  private static void simplify(List<Point2D> points, int from, int to, List<Point2D> kept) {
    int farthest = from;
    double most = TOLERANCE;
    for (int i = from + 1; i < to; i++) {
      double distance = distance(points.get(i), points.get(from), points.get(to));
      if (distance > most) {
        most = distance;
        farthest = i;
      }
    }
    if (farthest == from) {
      kept.add(points.get(from));
    } else {
      simplify(points, from, farthest, kept);
      simplify(points, farthest, to, kept);
    }
  }

  private static double distance(Point2D point, Point2D from, Point2D to) {
    return Line2D.ptSegDist(
        from.getX(), from.getY(), to.getX(), to.getY(), point.getX(), point.getY());
  }

  /** How far outwards of the middle of a side the field is zero; 0 if it does not change sign. */
  private double crossing(int side, Tracer.Field field) {
    if (isOnBorder(side)) {
      return 0;
    }
    Point2D inner = point(side, 0, -0.5);
    Point2D outer = point(side, 0, 0.5);
    double within = field.at((int) inner.getX(), (int) inner.getY());
    double beyond = field.at((int) outer.getX(), (int) outer.getY());
    return within >= 0 && beyond < 0 ? within / (within - beyond) - 0.5 : 0;
  }

  /** How far outwards a crossing moves when it is smoothed with those before and after it. */
  private double smoothing(int side, double[] crossings) {
    if (sides.length < LEAST_SIDES_TO_SMOOTH) {
      return 0;
    }
    Point2D own = point(side, 0, crossings[side]);
    int outward = (heading(side) + 3) % 4;
    double sum = 0;
    for (int k = 0; k < SMOOTHING.length; k++) {
      int other = side + k - SMOOTHING.length / 2;
      if (isOnBorder(other)) {
        return 0;
      }
      Point2D near = point(other, 0, crossings[Math.floorMod(other, sides.length)]);
      sum +=
          SMOOTHING[k]
              * (DX[outward] * (near.getX() - own.getX())
                  + DY[outward] * (near.getY() - own.getY()));
    }
    return limited(sum / SMOOTHING_SUM);
  }

  private static double limited(double shift) {
    return Math.max(-MOST_SHIFT, Math.min(MOST_SHIFT, shift));
  }

  private boolean isOnBorder(int side) {
    Point2D beyond = point(side, 0, 0.5);
    return Math.min(beyond.getX(), beyond.getY()) < 0
        || beyond.getX() > grid.width()
        || beyond.getY() > grid.height();
  }

  /** A point so far ahead of the middle of a side, and so far out from it. */
  private Point2D point(int side, double ahead, double out) {
    int cell = (int) (sides[Math.floorMod(side, sides.length)] / 4);
    int heading = heading(side);
    int outward = (heading + 3) % 4;
    return new Point2D.Double(
        grid.column(cell) + 0.5 + ahead * DX[heading] + (0.5 + out) * DX[outward],
        grid.row(cell) + 0.5 + ahead * DY[heading] + (0.5 + out) * DY[outward]);
  }

  private int heading(int side) {
    return (int) (sides[Math.floorMod(side, sides.length)] % 4);
  }
}
