package org.spectralmargins.image;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Anti-aliased resizing: each new pixel is the mean of the area that it covers. When enlarging,
 * that area is one old pixel wide, which is bilinear interpolation.
 */
public final class Resize implements BlockReader {
  private final BlockReader source;
  private final Axis columns;
  private final Axis rows;
  private final Scratch sourceRow = new Scratch();
  private final Scratch rowSum = new Scratch();

  private Resize(Cube cube, double step) {
    this.source = cube.reader();
    this.columns = new Axis(cube.width(), step);
    this.rows = new Axis(cube.height(), step);
  }

  /**
   * The cube on a grid with the same origin.
   *
   * @param step the old pixels in the side of a new one
   */
  public static Cube of(Cube cube, double step) {
    if (step == 1) {
      return cube;
    }
    Metadata metadata = cube.metadata();
    return new Cube(
        length(cube.width(), step),
        length(cube.height(), step),
        metadata.withPixelSizeUm(metadata.pixelSizeUm() * step),
        cube.access(),
        () -> new Resize(cube, step));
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

  @Override
  public void read(Region region, int first, float[][] planes) {
    int left = columns.first(region.x());
    int width = columns.end(region.right() - 1) - left;
    float[][] row = sourceRow.planes(planes.length, width);
    float[][] sums = rowSum.planes(planes.length, width);
    float[][] columnWeights = new float[region.width()][];
    Arrays.setAll(columnWeights, x -> columns.weights(region.x() + x));
    int[] starts = new int[region.width()];
    Arrays.setAll(starts, x -> columns.first(region.x() + x) - left);

    int heldRow = -1;
    for (int y = 0; y < region.height(); y++) {
      float[] weights = rows.weights(region.y() + y);
      for (int tap = 0; tap < weights.length; tap++) {
        int wanted = rows.first(region.y() + y) + tap;
        if (wanted != heldRow) {
          source.read(new Region(left, wanted, width, 1), first, row);
          heldRow = wanted;
        }
        for (int c = 0; c < planes.length; c++) {
          if (tap == 0) {
            Arrays.fill(sums[c], 0, width, 0);
          }
          addScaled(row[c], weights[tap], sums[c], width);
        }
      }
      for (int c = 0; c < planes.length; c++) {
        narrow(sums[c], starts, columnWeights, planes[c], y * region.width());
      }
    }
  }

  private static void addScaled(float[] values, float weight, float[] sums, int count) {
    for (int i = 0; i < count; i++) {
      sums[i] += weight * values[i];
    }
  }

  private static void narrow(float[] row, int[] starts, float[][] weights, float[] out, int at) {
    for (int x = 0; x < starts.length; x++) {
      float sum = 0;
      for (int tap = 0; tap < weights[x].length; tap++) {
        sum += weights[x][tap] * row[starts[x] + tap];
      }
      out[at + x] = sum;
    }
  }

  /** Which old pixels lie under each new one, along one axis. */
  private record Axis(int size, double step) {
    private static final double ROUNDING = 1e-7;

    double from(int i) {
      return Math.max(0, Math.min(size - 1, (i + 0.5) * step - Math.max(1, step) / 2));
    }

    double to(int i) {
      return Math.min(size, Math.max(1, (i + 0.5) * step + Math.max(1, step) / 2));
    }

    int first(int i) {
      return (int) (from(i) + ROUNDING);
    }

    int end(int i) {
      return (int) Math.ceil(to(i) - ROUNDING);
    }

    float[] weights(int i) {
      float[] weights = new float[end(i) - first(i)];
      for (int tap = 0, old = first(i); tap < weights.length; tap++, old++) {
        double overlap = Math.min(to(i), old + 1) - Math.max(from(i), old);
        weights[tap] = (float) (overlap / (to(i) - from(i)));
      }
      return weights;
    }
  }
}
