package org.spectralmargins.spectral;

import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Resize;

/**
 * Where a slide holds tissue, on a map with {@link #CELLS_PER_PATCH} cells to the side of a patch.
 *
 * @param present tissue, with the pale areas that it encloses, and whatever is unknown
 * @param unknown the cells that have too few valid samples to be judged
 */
public record Tissue(Mask present, Mask unknown) {
  public static final int CELLS_PER_PATCH = 16;

  /** Glass is brighter and greyer than this, even if the lamp has drifted since the reference. */
  private static final float DARKEST_GLASS = 0.85f;

  private static final float MOST_TINT = 0.1f;

  /** Anything smaller than a sixteenth of a patch is dust, or a few dead pixels. */
  public static final int LEAST_CELLS = 16;

  /** Gaps between cells and fibres are closed by a disc of this radius, within the bounds below. */
  private static final double GAP_RADIUS_UM = 15;

  private static final int LEAST_GAP_CELLS = 2;
  private static final int MOST_GAP_CELLS = 6;

  /** Judges a map of the red, green and blue of {@link Colors#projection}, one pixel a cell. */
  public static Tissue of(Cube map) {
    float[][] rgb = map.read(map.bounds());
    int width = map.width();
    Mask unknown =
        Mask.of(width, map.height(), (x, y) -> Float.isNaN(rgb[0][y * width + x]))
            .piecesOfAtLeast(LEAST_CELLS);
    Mask stained = Mask.of(width, map.height(), (x, y) -> isStained(rgb, y * width + x));
    double cells = GAP_RADIUS_UM / map.metadata().pixelSizeUm();
    int radius =
        Double.isNaN(cells)
            ? MOST_GAP_CELLS
            : (int) Math.max(LEAST_GAP_CELLS, Math.min(MOST_GAP_CELLS, cells));
    Mask body = stained.closed(radius).piecesOfAtLeast(LEAST_CELLS);
    return new Tissue(body.or(unknown).withoutHoles(), unknown);
  }

  /** Whether one cell is darker or more colourful than glass. False for NaN. */
  public static boolean isStained(float[][] rgb, int cell) {
    float darkest = Math.min(rgb[0][cell], Math.min(rgb[1][cell], rgb[2][cell]));
    float brightest = Math.max(rgb[0][cell], Math.max(rgb[1][cell], rgb[2][cell]));
    return darkest < DARKEST_GLASS || brightest - darkest > MOST_TINT;
  }

  /** The mean of each square of pixels, skipping NaN; NaN where most of the square is. */
  public static float[] cellMeans(float[] plane, int width, int height, int cellSide) {
    int columns = Resize.length(width, cellSide);
    float[] sums = new float[columns * Resize.length(height, cellSide)];
    int[] valid = new int[sums.length];
    int[] all = new int[sums.length];
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        int cell = y / cellSide * columns + x / cellSide;
        all[cell]++;
        if (!Float.isNaN(plane[y * width + x])) {
          sums[cell] += plane[y * width + x];
          valid[cell]++;
        }
      }
    }
    for (int cell = 0; cell < sums.length; cell++) {
      sums[cell] = 2 * valid[cell] < all[cell] ? Float.NaN : sums[cell] / valid[cell];
    }
    return sums;
  }

  /** The tissue that can be classified. */
  public Mask known() {
    return present.minus(unknown);
  }
}
