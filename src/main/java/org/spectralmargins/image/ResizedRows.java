package org.spectralmargins.image;

import java.util.Arrays;

/** Reads rows that are weighted means of another reader's rows. */
final class ResizedRows implements BlockReader {
  /**
   * A file is read in strips of so many samples, since a row at a time would be a call to the
   * system each.
   */
  private static final int STRIP_SAMPLES = 1 << 16;

  private final BlockReader source;
  private final boolean isByChannel;
  private final Scratch strips = new Scratch();
  private final ResizeAxis rows;
  private final Scratch sourceRow = new Scratch();
  private final Scratch rowSum = new Scratch();

  ResizedRows(Cube cube, ResizeAxis rows) {
    this.source = cube.reader();
    this.isByChannel = cube.access() == Cube.Access.BY_CHANNEL;
    this.rows = rows;
  }

  @Override
  public void read(Region region, int first, float[][] planes) {
    int together = isByChannel ? 1 : planes.length;
    int height = (int) Math.max(1, STRIP_SAMPLES / rows.step() / region.width() / together);
    for (int c = 0; c < planes.length; c += together) {
      for (Region strip : region.tiles(region.width(), height)) {
        int top = rows.first(strip.y());
        Region old = new Region(strip.x(), top, strip.width(), rows.end(strip.bottom() - 1) - top);
        Tile held = new Tile(old, strips.planes(together, old.area()));
        source.read(old, first + c, held.planes());
        average(
            held,
            strip,
            Arrays.copyOfRange(planes, c, c + together),
            region.index(strip.x(), strip.y()));
      }
    }
  }

  private void average(Tile held, Region region, float[][] planes, int start) {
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
          held.read(new Region(region.x(), wanted, width, 1), 0, row);
          heldRow = wanted;
        }
        for (int c = 0; c < planes.length; c++) {
          addScaled(row[c], weights[tap], sums[c], width);
        }
      }
      for (int c = 0; c < planes.length; c++) {
        System.arraycopy(sums[c], 0, planes[c], start + y * width, width);
      }
    }
  }

  private static void addScaled(float[] values, float weight, float[] sums, int count) {
    for (int i = 0; i < count; i++) {
      sums[i] += weight * values[i];
    }
  }
}
