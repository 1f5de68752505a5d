package org.spectralmargins.focus;

import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Workers;

/** Brenner's measure of sharpness: the squared differences of pixels that are two apart. */
public enum Brenner {
  /** The means along rows and along columns, added and divided by the squared mean level. */
  NORMALIZED,
  /** The published sum along rows, which also grows with the brightness. */
  PLAIN;

  private static final int GAP = 2;
  private static final int PIXELS_PER_JOB = 1 << 18;

  /** The score of a window of an unsigned, row-major frame; 0 if it is black or too small. */
  public double score(short[] frame, int width, Region window) {
    if (window.width() <= GAP || window.height() <= GAP) {
      return 0;
    }
    LongAdder across = new LongAdder();
    LongAdder down = new LongAdder();
    LongAdder level = new LongAdder();
    int rows = Math.min(BrennerSums.MOST_ROWS, 1 + PIXELS_PER_JOB / window.width());
    List<Region> strips = window.tiles(window.width(), rows);
    Workers.forEach(
        strips.size(),
        Progress.Task.NONE,
        () -> {
          BrennerSums sums = new BrennerSums(frame, width, window);
          return job -> {
            Region strip = strips.get(job);
            across.add(sums.across(strip.y(), strip.bottom()));
            if (this == NORMALIZED) {
              down.add(sums.down(strip.y(), strip.bottom()));
              level.add(sums.level(strip.y(), strip.bottom()));
            }
          };
        });
    if (this == PLAIN || level.sum() == 0) {
      return across.doubleValue();
    }
    double mean = level.doubleValue() / window.area();
    return (across.doubleValue() / (window.width() - GAP) / window.height()
            + down.doubleValue() / window.width() / (window.height() - GAP))
        / (mean * mean);
  }

  /** The relative scatter to expect of a window's score when nothing but the noise changes. */
  public static double noise(Region window) {
    return Math.max(0.01, 1.7 / Math.sqrt(window.area()));
  }
}
