package org.spectralmargins.margin;

import java.awt.Shape;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.imglib2.RandomAccess;
import net.imglib2.type.numeric.real.FloatType;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateSequence;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.impl.PackedCoordinateSequence;
import org.locationtech.jts.geom.impl.PackedCoordinateSequenceFactory;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Pieces;
import org.spectralmargins.image.Rasterizer;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.io.labels.Extent;

/**
 * Turns masks over one image into valid polygons, holes included, in the image's pixel coordinates.
 * It takes one piece at a time, and needs no memory but for the result.
 *
 * @param cellPx the image's pixels in the side of a mask's cell
 */
public record Tracer(Extent extent, double cellPx) {
  private static final long MOST_CELLS = 1L << 26;

  static final GeometryFactory GEOMETRY =
      new GeometryFactory(PackedCoordinateSequenceFactory.FLOAT_FACTORY);

  /** A value in each cell. It is asked from one thread. */
  @FunctionalInterface
  public interface Field {
    double at(int x, int y);

    /** How far a map of one channel lies above a level. */
    static Field above(Cube map, double level) {
      RandomAccess<FloatType> cells = map.randomAccess();
      return (x, y) -> cells.setPositionAndGet(x, y, 0).get() - level;
    }
  }

  /** Smooth outlines of a mask's pieces, the largest first. */
  public List<Polygon> smooth(Mask mask) {
    return smooth(mask, (x, y) -> Double.NaN);
  }

  /** The same, placed between the cells by a field that is negative just outside the mask. */
  public List<Polygon> smooth(Mask mask, Field field) {
    return trace(mask, contour -> List.of(contour.smooth(field)));
  }

  /** Outlines that follow the corners of the cells, the largest first. */
  public List<Polygon> blocky(Mask mask) {
    return trace(mask, Contour::blocky);
  }

  /** The area of a mask's cells, as far as they lie within the image. */
  public double areaPx(Mask mask) {
    double[] sum = {0};
    mask.forEachRun((y, from, to) -> sum[0] += (x(to) - x(from)) * (y(y + 1) - y(y)));
    return sum[0];
  }

  public Region cells() {
    return Resize.grid(extent.width(), extent.height(), cellPx);
  }

  /** On the image's own pixels, unless they are too many. */
  Tracer finest() {
    return new Tracer(
        extent, Math.ceil(Math.sqrt((double) extent.width() * extent.height() / MOST_CELLS)));
  }

  /** The cells whose centres some polygons cover. Each polygon has one at least. */
  Mask cellsOf(List<Polygon> polygons) {
    Region cells = cells();
    return Mask.painted(
        cells.width(),
        cells.height(),
        out -> {
          for (Polygon polygon : polygons) {
            new Rasterizer(toShape(polygon)).scan(cells, cellPx, out);
            Coordinate inside = polygon.getInteriorPoint().getCoordinate();
            int x = (int) (inside.x / cellPx);
            out.fill((int) (inside.y / cellPx), x, x + 1);
          }
        });
  }

  /** From cells to pixels. The last column may be narrower than the others. */
  double x(double column) {
    return toPixels(column, extent.width());
  }

  double y(double row) {
    return toPixels(row, extent.height());
  }

  public static Shape toShape(Polygon polygon) {
    Path2D path = new Path2D.Float(Path2D.WIND_EVEN_ODD, polygon.getNumPoints());
    for (int i = -1; i < polygon.getNumInteriorRing(); i++) {
      CoordinateSequence ring =
          (i < 0 ? polygon.getExteriorRing() : polygon.getInteriorRingN(i)).getCoordinateSequence();
      path.moveTo(ring.getX(0), ring.getY(0));
      for (int point = 1; point < ring.size() - 1; point++) {
        path.lineTo(ring.getX(point), ring.getY(point));
      }
      path.closePath();
    }
    return path;
  }

  private double toPixels(double cell, int size) {
    int last = Resize.length(size, cellPx) - 1;
    return cell <= last ? cell * cellPx : last * cellPx + (cell - last) * (size - last * cellPx);
  }

  private List<Polygon> trace(Mask mask, Function<Contour, List<List<Point2D>>> ringsOf) {
    List<Polygon> polygons = new ArrayList<>();
    BitSet followed = new BitSet();
    Pieces pieces = mask.pieces();
    pieces.forEach(
        (seedX, seedY) -> {
          // Every outline of a piece passes the left end of one of its runs.
          Deque<LinearRing> rings = new ArrayDeque<>();
          pieces.take(
              seedX,
              seedY,
              (y, from, to) -> {
                if (!followed.get(mask.bounds().index(from, y))) {
                  ringsOf.apply(new Contour(mask, from, y, followed)).forEach(r -> add(r, rings));
                }
              });
          polygons.add(GEOMETRY.createPolygon(rings.remove(), rings.toArray(LinearRing[]::new)));
        });
    double[] areas = polygons.stream().mapToDouble(Polygon::getArea).toArray();
    return IntStream.range(0, areas.length)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> -areas[i]))
        .map(polygons::get)
        .toList();
  }

  /** The shell, which runs the other way round than the holes, goes first. */
  private void add(List<Point2D> cells, Deque<LinearRing> rings) {
    float[] packed = new float[2 * cells.size() + 2];
    for (int i = 0; i <= cells.size(); i++) {
      packed[2 * i] = (float) x(cells.get(i % cells.size()).getX());
      packed[2 * i + 1] = (float) y(cells.get(i % cells.size()).getY());
    }
    LinearRing ring = GEOMETRY.createLinearRing(new PackedCoordinateSequence.Float(packed, 2, 0));
    if (Orientation.isCCW(ring.getCoordinateSequence())) {
      rings.addFirst(ring);
    } else {
      rings.addLast(ring);
    }
  }
}
