package org.spectralmargins.io.labels;

import com.google.gson.JsonElement;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RectangularShape;
import java.util.List;
import java.util.stream.IntStream;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;

/** The outlines that files of labels describe by their points. */
final class Shapes {
  private Shapes() {}

  static Point2D point(double x, double y) {
    if (!Double.isFinite(x + y)) {
      throw new IndexOutOfBoundsException("a point has no position");
    }
    return new Point2D.Double(x, y);
  }

  /** From lists of x and y. */
  static List<Point2D> of(JsonElement points) {
    return points.getAsJsonArray().asList().stream().map(Shapes::point).toList();
  }

  static Point2D point(JsonElement xy) {
    return point(
        xy.getAsJsonArray().get(0).getAsDouble(), xy.getAsJsonArray().get(1).getAsDouble());
  }

  /** Every ring but the first is a hole. */
  static Outline polygon(String name, List<List<Point2D>> rings) {
    Path2D path = new Path2D.Double(Path2D.WIND_EVEN_ODD);
    for (List<Point2D> ring : rings) {
      path.moveTo(ring.get(0).getX(), ring.get(0).getY());
      ring.forEach(point -> path.lineTo(point.getX(), point.getY()));
      path.closePath();
    }
    return new Outline(name, path, Palette.YELLOW);
  }

  static Outline ellipse(String name, Point2D corner, Point2D opposite) {
    return framed(name, new Ellipse2D.Double(), corner, opposite);
  }

  static Outline rectangle(String name, Point2D corner, Point2D opposite) {
    return framed(name, new Rectangle2D.Double(), corner, opposite);
  }

  static List<Outline> path(String name, List<Point2D> points) {
    return IntStream.range(1, points.size())
        .mapToObj(i -> line(name, points.get(i - 1), points.get(i)))
        .toList();
  }

  static List<Outline> points(String name, List<Point2D> points) {
    return points.stream().map(point -> line(name, point, point)).toList();
  }

  private static Outline line(String name, Point2D from, Point2D to) {
    return new Outline(name, new Line2D.Double(from, to), Palette.YELLOW);
  }

  private static Outline framed(
      String name, RectangularShape shape, Point2D corner, Point2D opposite) {
    shape.setFrameFromDiagonal(corner, opposite);
    return new Outline(name, shape, Palette.YELLOW);
  }
}
