package org.spectralmargins.io.raw;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Region;

/**
 * Bins the rows of a file of 16-bit counts without turning each into a float. Two counts share an
 * {@code int}, since Java 17 vectorises no loop that widens them.
 */
final class CountBinner implements BlockReader {
  /** Larger squares would outgrow the whole numbers that a float holds. */
  static final int MOST_SIDE = 16;

  private static final int STRIP_BYTES = 1 << 17;
  private static final int MOST_COLUMNS = 4096;
  private static final int COUNT = 0xffff;

  private final StoredFile file;
  private final RawLayout layout;
  private final int side;
  private final int highest;

  private final int[] row = new int[MOST_COLUMNS / 2];
  private final int[] pairs = new int[row.length];
  private final int[] lefts = new int[row.length];
  private final int[] room = new int[row.length];
  private final int[] sums = new int[row.length];

  /** For little-endian rows without gaps between their samples. */
  CountBinner(StoredFile file, RawLayout layout, int side, float ceiling) {
    this.file = file;
    this.layout = layout;
    this.side = side;
    this.highest = (int) Math.min(COUNT, Math.ceil(ceiling) - 1);
  }

  @Override
  public void read(Region region, int first, float[][] planes) {
    int across = Math.min(region.width(), MOST_COLUMNS / side);
    int length = Short.BYTES * side * across;
    int down = (int) Math.max(1, STRIP_BYTES / side / RawReader.lineStep(layout, length));
    List<Region> strips = region.tiles(across, down);
    for (int i = 0; i < planes.length; i++) {
      for (Region strip : strips) {
        bin(strip, first + i, region, planes[i]);
      }
    }
  }

  private void bin(Region strip, int channel, Region region, float[] plane) {
    Region pixels = strip.scaled(side).intersect(new Region(0, 0, layout.width(), layout.height()));
    int length = Short.BYTES * pixels.width();
    int step = (int) RawReader.lineStep(layout, length);
    ByteBuffer bytes = RawReader.threadsBuffer();
    RawReader.readLines(
        file,
        layout,
        layout.channelOffsets()[channel] + layout.position(pixels.x(), pixels.y()),
        pixels.height(),
        length,
        bytes.order(ByteOrder.LITTLE_ENDIAN));
    int lanes = (strip.width() * side + 1) / 2;
    for (int y = 0; y < strip.height(); y++) {
      int rows = Math.min(side, pixels.height() - y * side);
      Arrays.fill(pairs, 0, lanes, 0);
      Arrays.fill(lefts, 0, lanes, 0);
      Arrays.fill(room, 0, lanes, 0);
      for (int line = 0; line < rows; line++) {
        load(bytes, (y * side + line) * step, pixels.width(), lanes);
        addRow(lanes);
      }
      addColumns(strip.width());
      int at = region.index(strip.x(), strip.y() + y);
      float share = 1f / (rows * side);
      for (int x = 0; x < strip.width(); x++) {
        plane[at + x] = (float) sums[x] * share;
      }
      plane[at + strip.width() - 1] *=
          (float) side / (float) (pixels.width() - (strip.width() - 1) * side);
      if (isOverCeiling(lanes)) {
        for (int x = 0; x < pixels.width(); x++) {
          if ((room[x / 2] & 1 << (x % 2)) != 0) {
            plane[at + x / side] = Float.POSITIVE_INFINITY;
          }
        }
      }
    }
  }

  /** Past the image's edge the counts are zero. */
  private void load(ByteBuffer bytes, int start, int counts, int lanes) {
    bytes
        .slice(start, Short.BYTES * counts)
        .order(ByteOrder.LITTLE_ENDIAN)
        .asIntBuffer()
        .get(row, 0, counts / 2);
    Arrays.fill(row, counts / 2, lanes, 0);
    if (counts % 2 == 1) {
      row[counts / 2] = bytes.getChar(start + Short.BYTES * (counts - 1));
    }
  }

  /** The lowest two bits of the room say which count of a pair has been over the ceiling. */
  private void addRow(int lanes) {
    int[] counts = row;
    int[] both = pairs;
    int[] over = room;
    int most = highest;
    for (int i = 0; i < lanes; i++) {
      both[i] += (counts[i] & COUNT) + (counts[i] >>> 16);
    }
    for (int i = 0; i < lanes; i++) {
      over[i] |= (most - (counts[i] & COUNT)) >>> 31 | ((most - (counts[i] >>> 16)) >> 31 & 2);
    }
    if (side % 2 == 1) {
      int[] left = lefts;
      for (int i = 0; i < lanes; i++) {
        left[i] += counts[i] & COUNT;
      }
    }
  }

  /** With an odd side, every square takes half of a pair. */
  private void addColumns(int squares) {
    Arrays.fill(sums, 0, squares, 0);
    for (int pair = 0; pair < side / 2; pair++) {
      for (int x = 0; x < squares; x++) {
        sums[x] += pairs[((x * side + 1) >> 1) + pair];
      }
    }
    for (int x = 0; side % 2 == 1 && x < squares; x++) {
      int start = x * side / 2;
      sums[x] += x % 2 == 0 ? lefts[start + side / 2] : pairs[start] - lefts[start];
    }
  }

  private boolean isOverCeiling(int lanes) {
    int any = 0;
    for (int i = 0; i < lanes; i++) {
      any |= room[i];
    }
    return any != 0;
  }
}
