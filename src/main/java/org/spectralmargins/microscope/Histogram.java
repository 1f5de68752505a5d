package org.spectralmargins.microscope;

import org.spectralmargins.image.Resize;

/** How often each count occurs in a frame. */
public final class Histogram {
  /** The share of a frame that may be hot pixels. */
  private static final double HOT = 1e-4;

  private static final int LEAST_PILE = 8;

  private final int[] counts = new int[1 << Short.SIZE];
  private final int total;

  public Histogram(short[] frame) {
    this(frame, 1);
  }

  /** Of one pixel in every {@code stride}. */
  Histogram(short[] frame, int stride) {
    for (int i = 0; i < frame.length; i += stride) {
      counts[frame[i] & 0xffff]++;
    }
    total = Resize.length(frame.length, stride);
  }

  /** The highest count but for hot pixels. */
  public int brightest() {
    return highestBut(HOT);
  }

  /** The count that only this share of the pixels exceeds. */
  public int highestBut(double share) {
    int level = counts.length - 1;
    for (int above = counts[level]; above <= share * total; above += counts[level]) {
      level--;
    }
    return level;
  }

  /** The share of the pixels whose count is at least {@code from} and below {@code to}. */
  public double share(int from, int to) {
    long sum = 0;
    for (int level = from; level < Math.min(to, counts.length); level++) {
      sum += counts[level];
    }
    return (double) sum / total;
  }

  /** Noise thins out towards the highest count. Only clipping piles pixels up on it. */
  boolean isClipped() {
    int top = highestBut(0);
    int beneath = 0;
    for (int level = top - 1, occupied = 0; level >= 0 && occupied < 2; level--) {
      beneath += counts[level];
      occupied += Integer.signum(counts[level]);
    }
    return counts[top] >= LEAST_PILE && counts[top] > 2 * beneath;
  }
}
