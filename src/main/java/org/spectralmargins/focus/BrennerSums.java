package org.spectralmargins.focus;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.ShortBuffer;
import java.util.Arrays;
import org.spectralmargins.image.Region;

/**
 * The exact sums behind {@link Brenner}, for one thread.
 *
 * <p>The JIT vectorises neither shorts that widen nor sums of longs. So a row is read as ints of
 * two pixels each, which also puts pixels that are two apart at neighbouring places, and every
 * column keeps its own sums.
 */
final class BrennerSums {
  /** Beyond this the columns' sums could overflow. */
  static final int MOST_ROWS = 1 << 13;

  private final short[] frame;
  private final int stride;
  private final Region window;
  private final int pairs;
  private final ShortBuffer asPixels;
  private final IntBuffer asPairs;
  private final int[] row;
  private final int[] other;
  private final int[] wrapped;
  private final int[] high;

  BrennerSums(short[] frame, int stride, Region window) {
    this.frame = frame;
    this.stride = stride;
    this.window = window;
    this.pairs = (window.width() + 1) / 2;
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * pairs).order(ByteOrder.LITTLE_ENDIAN);
    this.asPixels = bytes.asShortBuffer();
    this.asPairs = bytes.asIntBuffer();
    this.row = new int[pairs];
    this.other = new int[pairs];
    this.wrapped = new int[pairs];
    this.high = new int[pairs];
  }

  /** The squared differences along some rows. */
  long across(int top, int bottom) {
    for (int y = top; y < bottom; y++) {
      load(y, row);
      System.arraycopy(row, 1, other, 0, pairs - 1);
      addSquares(row, other, 0, wrapped, high, pairs - 1);
      addSquares(row, other, Short.SIZE, wrapped, high, window.width() / 2 - 1);
    }
    return takeSquares();
  }

  /** The squared differences between some rows and those two below them. */
  long down(int top, int bottom) {
    for (int y = top; y < Math.min(bottom, window.bottom() - 2); y++) {
      load(y, row);
      load(y + 2, other);
      addSquares(row, other, 0, wrapped, high, pairs);
      addSquares(row, other, Short.SIZE, wrapped, high, pairs);
    }
    return takeSquares();
  }

  /** The pixels of some rows themselves. */
  long level(int top, int bottom) {
    int[] sums = new int[pairs];
    for (int y = top; y < bottom; y++) {
      load(y, row);
      addPixels(row, sums);
    }
    return Arrays.stream(sums).asLongStream().sum();
  }

  private void load(int y, int[] target) {
    asPixels.put(0, frame, y * stride + window.x(), window.width());
    asPairs.get(0, target);
  }

  private static void addSquares(
      int[] a, int[] b, int shift, int[] wrapped, int[] high, int count) {
    for (int i = 0; i < count; i++) {
      int difference = ((a[i] >>> shift) & 0xffff) - ((b[i] >>> shift) & 0xffff);
      int square = difference * difference;
      wrapped[i] += square;
      high[i] += square >>> Short.SIZE;
    }
  }

  private static void addPixels(int[] row, int[] sums) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += (row[i] & 0xffff) + (row[i] >>> Short.SIZE);
    }
  }

  /** The sum of the high halves tells how often the full sum has wrapped round. */
  private long takeSquares() {
    long total = 0;
    for (int i = 0; i < pairs; i++) {
      long nearly = (long) high[i] << Short.SIZE;
      total += nearly + ((wrapped[i] - nearly) & 0xffffffffL);
    }
    Arrays.fill(wrapped, 0);
    Arrays.fill(high, 0);
    return total;
  }
}
