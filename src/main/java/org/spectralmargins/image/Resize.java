package org.spectralmargins.image;

import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Anti-aliased resizing: each new pixel is the mean of the area that it covers. When enlarging,
 * that area is one old pixel wide, which is bilinear interpolation.
 */
public final class Resize {
  private Resize() {}

  /**
   * The cube on a grid with the same origin.
   *
   * @param step the old pixels in the side of a new one
   */
  public static Cube of(Cube cube, double step) {
    return step > 1 && step % 1 == 0
        ? Binning.of(cube, (int) step, Float.POSITIVE_INFINITY)
        : acrossRows(downColumns(cube, step), step);
  }

  /** The first half of {@link #of}: fewer rows. It vectorises, and so is the cheap half. */
  public static Cube downColumns(Cube cube, double step) {
    ResizeAxis rows = new ResizeAxis(cube.height(), step);
    return step == 1
        ? cube
        : new Cube(
            cube.width(),
            length(cube.height(), step),
            cube.metadata(),
            cube.access(),
            () -> new ResizedRows(cube, rows));
  }

  /** The second half: fewer columns, and the new pixel size. */
  public static Cube acrossRows(Cube cube, double step) {
    ResizeAxis columns = new ResizeAxis(cube.width(), step);
    Metadata metadata = cube.metadata().withPixelSizeUm(cube.metadata().pixelSizeUm() * step);
    return step == 1
        ? cube
        : new Cube(
            length(cube.width(), step),
            cube.height(),
            metadata,
            cube.access(),
            () -> new ResizedColumns(cube.reader(), columns));
  }

  /**
   * A coarse map, whose cells are {@code step} pixels wide, with each pixel given its cell's value.
   */
  public static Cube nearest(Cube map, double step, int width, int height) {
    if (step == 1) {
      return map;
    }
    IntUnaryOperator cell = pixel -> (int) ((pixel + 0.5) / step);
    Supplier<BlockReader> readers =
        () -> {
          BlockReader source = map.reader();
          Scratch scratch = new Scratch();
          return (region, first, planes) -> {
            int[] columns = IntStream.range(region.x(), region.right()).map(cell).toArray();
            int span = columns[columns.length - 1] - columns[0] + 1;
            float[][] row = scratch.planes(planes.length, span);
            for (int y = 0; y < region.height(); y++) {
              if (y > 0 && cell.applyAsInt(region.y() + y) == cell.applyAsInt(region.y() + y - 1)) {
                for (float[] plane : planes) {
                  System.arraycopy(
                      plane, (y - 1) * columns.length, plane, y * columns.length, columns.length);
                }
                continue;
              }
              source.read(
                  new Region(columns[0], cell.applyAsInt(region.y() + y), span, 1), first, row);
              for (int c = 0; c < planes.length; c++) {
                for (int x = 0; x < columns.length; x++) {
                  planes[c][y * columns.length + x] = row[c][columns[x] - columns[0]];
                }
              }
            }
          };
        };
    Metadata metadata = map.metadata();
    return new Cube(
        width,
        height,
        metadata.withPixelSizeUm(metadata.pixelSizeUm() / step),
        map.access(),
        readers);
  }

  /** The cells, each {@code step} pixels wide, that cover an image. */
  public static Region grid(int width, int height, double step) {
    return new Region(0, 0, length(width, step), length(height, step));
  }

  /** The new pixels needed to cover {@code size} old ones. */
  public static int length(int size, double step) {
    return (int) Math.ceil(size / step - 1e-9);
  }
}
