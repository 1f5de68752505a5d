package org.spectralmargins.scan;

import java.awt.Shape;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.io.scan.Camera;
import org.spectralmargins.io.scan.Field;
import org.spectralmargins.io.scan.Manifest;
import org.spectralmargins.io.scan.PositionList;
import org.spectralmargins.microscope.Position;
import org.spectralmargins.microscope.Travel;

/** Which fields a scan takes. Grids follow the camera's rows, however the camera is turned. */
public sealed interface Layout {
  /** The centres of the fields, in the order of the scan. */
  List<Position> stops(Camera camera, double overlap, Position here);

  /** Tells this layout from any other, wherever the stage happens to stand. */
  String describe(Camera camera, double overlap);

  /** The pending fields, with their places in the mosaic. */
  default List<Field> plan(Camera camera, double overlap, Position here) {
    List<Position> stops = stops(camera, overlap, here);
    requireFew(stops.size());
    List<Point2D> pixels = stops.stream().map(p -> camera.toPixels(p.xUm(), p.yUm())).toList();
    double left = pixels.stream().mapToDouble(Point2D::getX).min().orElseThrow();
    double top = pixels.stream().mapToDouble(Point2D::getY).min().orElseThrow();
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < stops.size(); i++) {
      Position stop = stops.get(i).rounded();
      int x = (int) Math.rint(pixels.get(i).getX() - left);
      int y = (int) Math.rint(pixels.get(i).getY() - top);
      fields.add(
          new Field(
              i + 1, x, y, stop.xUm(), stop.yUm(), stop.zUm(), Field.Status.PENDING, 0, 0, 0));
    }
    return fields;
  }

  /** A grid in snake order, centred on the given coordinates or else on the stage's own. */
  record Grid(int columns, int rows, @Nullable Double xUm, @Nullable Double yUm) implements Layout {
    public Grid {
      requireFew((long) columns * rows);
    }

    /**
     * The smallest that covers some boxes, given in the camera's pixels from the stage's origin.
     */
    static Grid over(Stream<Rectangle2D> boxes, Camera camera, double overlap) {
      Rectangle2D box = boxes.reduce(Rectangle2D::createUnion).orElseThrow();
      Point2D centre = camera.toStage(box.getCenterX(), box.getCenterY());
      return new Grid(
          count(box.getWidth(), camera.width(), overlap),
          count(box.getHeight(), camera.height(), overlap),
          centre.getX(),
          centre.getY());
    }

    @Override
    public List<Position> stops(Camera camera, double overlap, Position here) {
      List<Position> stops = new ArrayList<>();
      for (int row = 0; row < rows; row++) {
        for (int i = 0; i < columns; i++) {
          int column = row % 2 == 0 ? i : columns - 1 - i;
          Point2D offset =
              camera.toStage(
                  (column - (columns - 1) / 2.0) * pitch(camera.width(), overlap),
                  (row - (rows - 1) / 2.0) * pitch(camera.height(), overlap));
          stops.add(
              new Position(
                  Objects.requireNonNullElse(xUm, here.xUm()) + offset.getX(),
                  Objects.requireNonNullElse(yUm, here.yUm()) + offset.getY(),
                  here.zUm()));
        }
      }
      return stops;
    }

    @Override
    public String describe(Camera camera, double overlap) {
      return "%s columns and %s rows".formatted(columns, rows)
          + (xUm == null ? "" : ", x " + Numbers.format(xUm))
          + (yUm == null ? "" : ", y " + Numbers.format(yUm));
    }
  }

  /** The fields of a grid that touch some areas, given in the stage's micrometres. */
  record Outlined(List<Shape> areas) implements Layout {
    @Override
    public List<Position> stops(Camera camera, double overlap, Position here) {
      List<Shape> shapes = areas.stream().map(camera.toPixels()::createTransformedShape).toList();
      Grid grid = Grid.over(shapes.stream().map(Shape::getBounds2D), camera, overlap);
      return grid.stops(camera, overlap, here).stream()
          .filter(
              stop ->
                  shapes.stream()
                      .anyMatch(shape -> shape.intersects(view(camera, stop.xUm(), stop.yUm()))))
          .toList();
    }

    @Override
    public String describe(Camera camera, double overlap) {
      return fingerprint(stops(camera, overlap, new Position(0, 0, 0)), "an ROI");
    }
  }

  /** The grid that takes in the fields at some places, and all between them. */
  record Cornered(List<Travel.Place> corners) implements Layout {
    @Override
    public List<Position> stops(Camera camera, double overlap, Position here) {
      return Grid.over(corners.stream().map(c -> view(camera, c.xUm(), c.yUm())), camera, overlap)
          .stops(camera, overlap, here);
    }

    @Override
    public String describe(Camera camera, double overlap) {
      return "the corners "
          + corners.stream().map(Travel.Place::text).collect(Collectors.joining(" "));
    }
  }

  /** A position list, in its own order. */
  record Listed(List<PositionList.Entry> entries) implements Layout {
    @Override
    public List<Position> stops(Camera camera, double overlap, Position here) {
      return entries.stream()
          .map(e -> new Position(e.xUm(), e.yUm(), Double.isNaN(e.zUm()) ? here.zUm() : e.zUm()))
          .toList();
    }

    @Override
    public String describe(Camera camera, double overlap) {
      return fingerprint(stops(camera, overlap, new Position(0, 0, 0)), "a position list");
    }
  }

  private static Rectangle2D view(Camera camera, double xUm, double yUm) {
    Point2D centre = camera.toPixels(xUm, yUm);
    return new Rectangle2D.Double(
        centre.getX() - camera.width() / 2.0,
        centre.getY() - camera.height() / 2.0,
        camera.width(),
        camera.height());
  }

  private static int count(double length, int side, double overlap) {
    return 1 + (int) Math.max(0, Math.ceil((length - side) / pitch(side, overlap) - 1e-3));
  }

  private static int pitch(int side, double overlap) {
    return (int) Math.max(1, Math.round(side * (1 - overlap)));
  }

  private static String fingerprint(List<Position> stops, String source) {
    int hash =
        Arrays.hashCode(
            stops.stream()
                .map(Position::rounded)
                .map(p -> p.xUm() + " " + p.yUm() + " " + p.zUm())
                .toArray());
    return "%s fields from %s (%s)".formatted(stops.size(), source, Integer.toHexString(hash));
  }

  private static void requireFew(long fields) {
    if (fields < 1 || fields > Manifest.MOST_FIELDS) {
      throw new BadInputException(
          "A scan has 1 to %s fields, not %s.".formatted(Manifest.MOST_FIELDS, fields));
    }
  }
}
