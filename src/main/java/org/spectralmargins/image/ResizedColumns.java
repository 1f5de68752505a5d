package org.spectralmargins.image;

import java.util.Arrays;

/** Reads columns that are weighted means of another reader's columns. */
final class ResizedColumns implements BlockReader {
  private static final int STRIP_PIXELS = 8192;

  private final BlockReader source;
  private final ResizeAxis columns;
  private final Scratch strip = new Scratch();

  ResizedColumns(BlockReader source, ResizeAxis columns) {
    this.source = source;
    this.columns = columns;
  }

  @Override
  public void read(Region region, int first, float[][] planes) {
    int left = columns.first(region.x());
    Region wide =
        new Region(left, region.y(), columns.end(region.right() - 1) - left, region.height());
    float[][] weights = new float[region.width()][];
    Arrays.setAll(weights, x -> columns.weights(region.x() + x));
    int[] starts = new int[region.width()];
    Arrays.setAll(starts, x -> columns.first(region.x() + x) - left);
    for (Region rows : wide.tiles(wide.width(), Math.max(1, STRIP_PIXELS / wide.width()))) {
      float[][] read = strip.planes(planes.length, rows.area());
      source.read(rows, first, read);
      for (int c = 0; c < planes.length; c++) {
        for (int y = rows.y(); y < rows.bottom(); y++) {
          narrow(
              read[c],
              rows.index(left, y),
              starts,
              weights,
              planes[c],
              region.index(region.x(), y));
        }
      }
    }
  }

  private static void narrow(
      float[] in, int from, int[] starts, float[][] weights, float[] out, int at) {
    for (int x = 0; x < starts.length; x++) {
      float sum = 0;
      for (int tap = 0; tap < weights[x].length; tap++) {
        sum += weights[x][tap] * in[from + starts[x] + tap];
      }
      out[at + x] = sum;
    }
  }
}
