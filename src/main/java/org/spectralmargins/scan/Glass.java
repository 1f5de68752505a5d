package org.spectralmargins.scan;

import java.awt.Rectangle;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;

/**
 * Knows what blank glass looks like in the focus band, and so where a frame shows anything else.
 */
final class Glass {
  static final int CELL_PX = 16;
  private static final int STRIDE_PX = 2;

  /** Tighter than the tissue map's rule, since what is skipped here is never seen again. */
  private static final double MOST_CHANGE = 0.07;

  /** Cells dimmer than this share of the brightest lie outside the lit circle. */
  private static final double LEAST_LIGHT = 0.1;

  private static final int WINDOW_RIM_PX = 24;

  private final Region frame;
  private final int columns;
  private final int[] white;
  private final int[] dark;
  private final int brightestCell;
  private final BitSet isLit = new BitSet();

  Glass(Region frame, short[] white, short[] dark) {
    this.frame = frame;
    this.columns = Resize.length(frame.width(), CELL_PX);
    this.white = cells(white);
    this.dark = cells(dark);
    this.brightestCell =
        IntStream.range(0, this.white.length)
            .map(i -> this.white[i] - this.dark[i])
            .max()
            .orElseThrow();
    // The cells at the far edges may be only parts of one.
    List<Region> squares = frame.tiles(CELL_PX, CELL_PX);
    double[] light =
        IntStream.range(0, squares.size())
            .mapToDouble(i -> (double) (this.white[i] - this.dark[i]) / squares.get(i).area())
            .toArray();
    double brightest = Arrays.stream(light).max().orElseThrow();
    IntStream.range(0, light.length)
        .filter(i -> light[i] > LEAST_LIGHT * brightest)
        .forEach(isLit::set);
  }

  /** The largest middle part of the frame that is lit throughout. */
  Region lit() {
    Region part = frame;
    while (Math.min(part.width(), part.height()) > 3 * CELL_PX && !isLit(part)) {
      part = part.grow(-CELL_PX);
    }
    return part;
  }

  private boolean isLit(Region part) {
    return part.inSquaresOf(CELL_PX).tiles(1, 1).stream()
        .allMatch(cell -> isLit.get(cell.y() * columns + cell.x()));
  }

  /** A window round all that is not glass; none if the frame is blank. */
  Optional<Region> tissueIn(short[] counts) {
    int[] seen = cells(counts);

    return IntStream.range(0, seen.length)
        .filter(i -> white[i] - dark[i] > LEAST_LIGHT * brightestCell)
        .filter(i -> Math.abs(seen[i] - white[i]) > MOST_CHANGE * (white[i] - dark[i]))
        .mapToObj(
            i -> new Rectangle(i % columns * CELL_PX, i / columns * CELL_PX, CELL_PX, CELL_PX))
        .reduce(Rectangle::union)
        .map(
            box ->
                new Region(box.x, box.y, box.width, box.height)
                    .grow(WINDOW_RIM_PX)
                    .intersect(frame));
  }

  private int[] cells(short[] counts) {
    int[] sums = new int[columns * Resize.length(frame.height(), CELL_PX)];
    for (int y = 0; y < frame.height(); y += STRIDE_PX) {
      int row = y * frame.width();
      int first = y / CELL_PX * columns;
      for (int x = 0; x < frame.width(); x += STRIDE_PX) {
        sums[first + x / CELL_PX] += counts[row + x] & 0xffff;
      }
    }
    return sums;
  }
}
