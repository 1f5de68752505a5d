package org.spectralmargins.io.raw;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Shorts;

/**
 * Bins the rows of a file of 16-bit counts without turning each into a float. Two counts share an
 * {@code int}, since Java 17 vectorises no loop that widens them.
 */
final class CountBinner implements BlockReader {
  /** The sums of larger squares would outgrow a float's 23 bits of fraction. */
  static final int MOST_SIDE = 11;

  private static final int STRIP_BYTES = 1 << 16;
  private static final int MOST_COLUMNS = 4096;
  private static final int COUNT = 0xffff;

  private final StoredFile file;
  private final RawLayout layout;
  private final int side;
  private final int highest;

  private int[] row = new int[0];
  private int[] pairs = row;
  private int[] lefts = row;
  private int[] room = row;
  private int[] sums = row;
  private int[] zeros = row;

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
    // All rows of squares go through each loop together, since a short loop is mostly its ends.
    int all = lanes * strip.height();
    clear(all);
    for (int line = 0; line < side; line++) {
      for (int y = 0; y < strip.height(); y++) {
        load(
            bytes,
            (y * side + line) * step,
            y * side + line < pixels.height() ? pixels.width() : 0,
            y * lanes,
            lanes);
      }
      addRow(all);
    }
    addPairs(all);
    boolean isSound = Arrays.equals(room, 0, all, zeros, 0, all);
    for (int y = 0; y < strip.height(); y++) {
      int rows = Math.min(side, pixels.height() - y * side);
      int at = region.index(strip.x(), strip.y() + y);
      writeMeans(y * lanes, strip.width(), 1f / (rows * side), plane, at);
      plane[at + strip.width() - 1] *=
          (float) side / (float) (pixels.width() - (strip.width() - 1) * side);
      for (int x = 0; !isSound && x < pixels.width(); x++) {
        for (int line = 0; room[y * lanes + x / 2] != 0 && line < rows; line++) {
          if (bytes.getChar((y * side + line) * step + Short.BYTES * x) > highest) {
            plane[at + x / side] = Float.POSITIVE_INFINITY;
          }
        }
      }
    }
  }

  private void clear(int lanes) {
    if (row.length <= lanes) {
      row = new int[lanes + 1];
      pairs = row.clone();
      lefts = row.clone();
      room = row.clone();
      sums = row.clone();
      zeros = row.clone();
    }
    Arrays.fill(pairs, 0, lanes, 0);
    Arrays.fill(room, 0, lanes, 0);
    Arrays.fill(lefts, 0, side % 2 * lanes, 0);
  }

  /** Past the image's edge the counts are zero. */
  private void load(ByteBuffer bytes, int start, int counts, int at, int lanes) {
    if (counts > 1) {
      bytes
          .slice(start, Short.BYTES * counts)
          .order(ByteOrder.LITTLE_ENDIAN)
          .asIntBuffer()
          .get(row, at, counts / 2);
    }
    Arrays.fill(row, at + counts / 2, at + lanes, 0);
    if (counts % 2 == 1) {
      row[at + counts / 2] = bytes.getChar(start + Short.BYTES * (counts - 1));
    }
  }

  /** The room is not zero once a count of its pair has been over the ceiling. */
  private void addRow(int lanes) {
    int[] counts = row;
    int[] both = pairs;
    int[] over = room;
    int most = highest;
    for (int i = 0; i < lanes; i++) {
      int left = counts[i] & COUNT;
      int right = counts[i] >>> 16;
      both[i] += left + right;
      over[i] |= ((most - left) | (most - right)) >>> 31;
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
  private void writeMeans(int first, int squares, float share, float[] plane, int at) {
    int[] total = sums;
    int half = side / 2;
    for (int x = 0, lane = first; side % 2 == 0 && x < squares; x++, lane += half) {
      plane[at + x] = Shorts.toFloat(total[lane]) * share;
    }
    for (int x = 0; side % 2 == 1 && x < squares; x++) {
      int lane = first + x * side / 2;
      int sum =
          x % 2 == 0
              ? total[lane] + lefts[lane + half]
              : pairs[lane] - lefts[lane] + total[lane + 1];
      plane[at + x] = Shorts.toFloat(sum) * share;
    }
  }
}
