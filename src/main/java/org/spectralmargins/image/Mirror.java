package org.spectralmargins.image;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;

/** An image that goes on beyond its edges as its own mirror image. */
public final class Mirror {
  private Mirror() {}

  /** The position within {@code 0..size-1} that a mirror at each edge shows at any position. */
  public static int position(int position, int size) {
    if (position >= 0 && position < size) {
      return position;
    }
    int folded = Math.floorMod(position, 2 * size);
    return folded < size ? folded : 2 * size - 1 - folded;
  }

  /** Reads regions that may lie partly or wholly beyond the image. For one thread. */
  public static BlockReader reader(Cube image) {
    BlockReader source = image.reader();
    Scratch scratch = new Scratch();
    return (region, first, planes) -> {
      if (region.intersect(image.bounds()).equals(region)) {
        source.read(region, first, planes);
        return;
      }
      int[] columns = positions(region.x(), region.right(), image.width());
      int[] rows = positions(region.y(), region.bottom(), image.height());
      IntSummaryStatistics xs = Arrays.stream(columns).summaryStatistics();
      IntSummaryStatistics ys = Arrays.stream(rows).summaryStatistics();
      Region shown =
          new Region(
              xs.getMin(),
              ys.getMin(),
              xs.getMax() - xs.getMin() + 1,
              ys.getMax() - ys.getMin() + 1);
      float[][] inside = scratch.planes(planes.length, shown.area());
      source.read(shown, first, inside);
      for (int c = 0; c < planes.length; c++) {
        for (int y = 0; y < rows.length; y++) {
          gather(inside[c], shown.index(0, rows[y]), columns, planes[c], y * columns.length);
        }
      }
    };
  }

  private static void gather(float[] source, int row, int[] columns, float[] target, int at) {
    for (int x = 0; x < columns.length; x++) {
      target[at + x] = source[row + columns[x]];
    }
  }

  private static int[] positions(int from, int to, int size) {
    return IntStream.range(from, to).map(position -> position(position, size)).toArray();
  }
}
