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
  /** The sums of larger squares would outgrow a float's 23 bits of fraction. */
  static final int MOST_SIDE = 11;

  /**
   * A sum that is put into this float's fraction adds to it, which is quicker than converting it.
   */
  private static final float BIAS = 0x1p23f;

  private static final int BIAS_BITS = Float.floatToRawIntBits(BIAS);

  private static final int STRIP_BYTES = 1 << 17;
  private static final int MOST_COLUMNS = 4096;
  private static final int COUNT = 0xffff;

  private final StoredFile file;
  private final RawLayout layout;
  private final int side;
  private final int highest;

  private final int[] row = new int[MOST_COLUMNS / 2 + 1];
  private final int[] pairs = new int[row.length];
  private final int[] lefts = new int[row.length];
  private final int[] room = new int[row.length];
  private final int[] sums = new int[row.length];
  private final int[] zeros = new int[row.length];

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
      Arrays.fill(lefts, 0, side % 2 * lanes, 0);
      for (int line = 0; line < rows; line++) {
        load(bytes, (y * side + line) * step, pixels.width(), lanes);
        addRow(lanes);
      }
      int at = region.index(strip.x(), strip.y() + y);
      addPairs(lanes);
      writeMeans(strip.width(), 1f / (rows * side), plane, at);
      plane[at + strip.width() - 1] *=
          (float) side / (float) (pixels.width() - (strip.width() - 1) * side);
      if (!Arrays.equals(room, 0, lanes, zeros, 0, lanes)) {
        for (int x = 0; x < pixels.width(); x++) {
          if ((room[x / 2] & 1 << (x % 2)) != 0) {
            plane[at + x / side] = Float.POSITIVE_INFINITY;
          }
        }
        Arrays.fill(room, 0);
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

  /** Each lane gets the sum of the whole pairs of a square that starts there. */
  private void addPairs(int lanes) {
    int[] total = sums;
    int[] next = row;
    System.arraycopy(pairs, 0, total, 0, lanes);
    for (int shift = 1; shift < side / 2; shift++) {
      System.arraycopy(pairs, shift, next, 0, lanes - shift);
      for (int i = 0; i < lanes; i++) {
        total[i] += next[i];
      }
    }
  }

  /** With an odd side, every square takes half of a pair too. */
  private void writeMeans(int squares, float share, float[] plane, int at) {
    int[] total = sums;
    int half = side / 2;
    for (int x = 0, lane = 0; side % 2 == 0 && x < squares; x++, lane += half) {
      plane[at + x] = (Float.intBitsToFloat(BIAS_BITS | total[lane]) - BIAS) * share;
    }
    for (int x = 0; side % 2 == 1 && x < squares; x++) {
      int lane = x * side / 2;
      int sum =
          x % 2 == 0
              ? total[lane] + lefts[lane + half]
              : pairs[lane] - lefts[lane] + total[lane + 1];
      plane[at + x] = (Float.intBitsToFloat(BIAS_BITS | sum) - BIAS) * share;
    }
  }
}
