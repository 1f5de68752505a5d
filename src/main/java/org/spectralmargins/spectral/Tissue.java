package org.spectralmargins.spectral;

import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Resize;

/**
 * Where a slide holds tissue, on a map with {@link #CELLS_PER_PATCH} cells to the side of a patch.
 *
 * @param present tissue, with the pale areas that it encloses, and whatever is unknown
 * @param unknown the cells that have too few valid samples, or too little light, to be judged
 * @param outside the glass around the tissue, with every cleft that opens onto it. Its rim is the
 *     tissue's outer edge.
 */
public record Tissue(Mask present, Mask unknown, Mask outside) {
  public static final int CELLS_PER_PATCH = 16;

  /** Glass is brighter and greyer than this, even if the lamp has drifted since the reference. */
  private static final float DARKEST_GLASS = 0.85f;

  private static final float MOST_TINT = 0.1f;

  /** What has no colour at all may be darker still. */
  private static final float DARKEST_GREY_GLASS = 0.7f;

  private static final float MOST_GREY_TINT = 0.02f;

  /** Ink, a field stop or a dropped tile. */
  private static final float OPAQUE = 0.02f;

  private static final int LEAST_GLASS_CELLS = CELLS_PER_PATCH * CELLS_PER_PATCH / 4;
  private static final int LEAST_SPECIMEN_CELLS = 4 * CELLS_PER_PATCH * CELLS_PER_PATCH;

  /** Anything smaller than a sixteenth of a patch is dust, or a few dead pixels. */
  public static final int LEAST_CELLS = 16;

  /** Gaps between cells and fibres are closed by a disc of this radius, within the bounds below. */
  private static final double GAP_RADIUS_UM = 15;

  private static final int LEAST_GAP_CELLS = 2;
  private static final int MOST_GAP_CELLS = 6;

  /** For an image in which tissue has no clefts to tell apart. */
  public Tissue(Mask present, Mask unknown) {
    this(present, unknown, present.inverse());
  }

  /** Judges a map of the red, green and blue of {@link Colors#projection}, one pixel a cell. */
  public static Tissue of(Cube map) {
    float[][] rgb = map.read(map.bounds());
    int width = map.width();
    int least = Math.min(LEAST_CELLS, map.bounds().area());
    Mask unknown =
        Mask.of(width, map.height(), (x, y) -> !(brightest(rgb, y * width + x) > OPAQUE))
            .piecesOfAtLeast(least);
    Mask stained =
        Mask.of(width, map.height(), (x, y) -> isStained(rgb, y * width + x)).minus(unknown);
    double cells = GAP_RADIUS_UM / map.metadata().pixelSizeUm();
    int radius =
        Double.isNaN(cells)
            ? MOST_GAP_CELLS
            : (int) Math.max(LEAST_GAP_CELLS, Math.min(MOST_GAP_CELLS, cells));
    Mask present = withEnclosedAreas(stained.closed(radius).piecesOfAtLeast(least)).or(unknown);

    // A sliver of pale tissue that the image's border cuts open is no edge of the specimen.
    Mask glass = present.inverse().piecesOfAtLeast(LEAST_GLASS_CELLS);
    Mask outside = stained.and(present).or(unknown).inverse().piecesTouching(glass);
    return new Tissue(present, unknown, outside);
  }

  /** Whether one cell is darker or more colourful than glass. False for NaN. */
  public static boolean isStained(float[][] rgb, int cell) {
    float darkest = Math.min(rgb[0][cell], Math.min(rgb[1][cell], rgb[2][cell]));
    float tint = brightest(rgb, cell) - darkest;
    return tint > MOST_TINT
        || darkest < (tint > MOST_GREY_TINT ? DARKEST_GLASS : DARKEST_GREY_GLASS);
  }

  private static float brightest(float[][] rgb, int cell) {
    return Math.max(rgb[0][cell], Math.max(rgb[1][cell], rgb[2][cell]));
  }

  /** Fills holes, but not one that holds a specimen of its own, as a ring drawn in pen does. */
  private static Mask withEnclosedAreas(Mask body) {
    Mask filled = body.withoutHoles();
    Mask holes = filled.minus(body);
    Mask interior =
        Mask.of(
            body.width(),
            body.height(),
            (x, y) ->
                filled.has(x - 1, y)
                    && filled.has(x + 1, y)
                    && filled.has(x, y - 1)
                    && filled.has(x, y + 1));
    Mask islands =
        body.minus(body.piecesTouching(interior.inverse())).piecesOfAtLeast(LEAST_SPECIMEN_CELLS);
    return islands.isEmpty()
        ? filled
        : filled.minus(holes.piecesTouching(islands.dilated())).or(islands.withoutHoles());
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
