package org.spectralmargins.image;

import java.util.Arrays;

/** Reads rows that are weighted means of another reader's rows. */
final class ResizedRows implements BlockReader {
  private final BlockReader source;
  private final ResizeAxis rows;
  private final Scratch sourceRow = new Scratch();
  private final Scratch rowSum = new Scratch();

  ResizedRows(BlockReader source, ResizeAxis rows) {
    this.source = source;
    this.rows = rows;
  }

  @Override
  public void read(Region region, int first, float[][] planes) {
    int width = region.width();
    float[][] row = sourceRow.planes(planes.length, width);
    float[][] sums = rowSum.planes(planes.length, width);
    int heldRow = -1;
    for (int y = 0; y < region.height(); y++) {
      float[] weights = rows.weights(region.y() + y);
      for (float[] sum : sums) {
        Arrays.fill(sum, 0, width, 0);
      }
      for (int tap = 0; tap < weights.length; tap++) {
        int wanted = rows.first(region.y() + y) + tap;
        if (wanted != heldRow) {
          source.read(new Region(region.x(), wanted, width, 1), first, row);
          heldRow = wanted;
        }
        for (int c = 0; c < planes.length; c++) {
          addScaled(row[c], weights[tap], sums[c], width);
        }
      }
      for (int c = 0; c < planes.length; c++) {
        System.arraycopy(sums[c], 0, planes[c], y * width, width);
      }
    }
  }

  private static void addScaled(float[] values, float weight, float[] sums, int count) {
    for (int i = 0; i < count; i++) {
      sums[i] += weight * values[i];
    }
  }
}
