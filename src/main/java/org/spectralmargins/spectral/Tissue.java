package org.spectralmargins.spectral;

import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Spans;
import org.spectralmargins.image.Tile;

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

  private static final int TILE_CELLS = 256;

  private static final int LEAST_GAP_CELLS = 2;
  private static final int MOST_GAP_CELLS = 6;

  /** For an image in which tissue has no clefts to tell apart. */
  public Tissue(Mask present, Mask unknown) {
    this(present, unknown, present.inverse());
  }

  /** Judges a map of the red, green and blue of {@link Colors#projection}, one pixel a cell. */
  public static Tissue of(Cube map) {

    int least = Math.min(LEAST_CELLS, map.bounds().area());
    Mask unknown =
        Mask.where(map, (rgb, cell) -> !(brightest(rgb, cell) > OPAQUE)).piecesOfAtLeast(least);
    Mask stained = withTrueEdge(Mask.where(map, Tissue::isStained).minus(unknown), map);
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
    float darkest = darkest(rgb, cell);
    float tint = brightest(rgb, cell) - darkest;
    return tint > MOST_TINT
        || darkest < (tint > MOST_GREY_TINT ? DARKEST_GLASS : DARKEST_GREY_GLASS);
  }

  /**
   * A corner of dark tissue is enough to stain a cell, which would move the edge outwards. So a
   * cell on the rim counts only if it is half as dark as those within.
   */
  private static Mask withTrueEdge(Mask stained, Cube map) {
    Mask rim = stained.and(stained.inverse().grown(1));
    Mask within = stained.minus(rim);
    BlockReader reader = map.reader();
    Consumer<Spans> mostlyGlass =
        out -> {
          for (Region tile : map.bounds().tiles(TILE_CELLS, TILE_CELLS)) {
            if (rim.hasAny(tile)) {
              Tile rgb = Tile.read(reader, tile.grow(1).intersect(map.bounds()), 3);
              rim.forEachRun(
                  tile,
                  (y, from, to) ->
                      IntStream.range(from, to)
                          .filter(x -> isMostlyGlass(rgb, x, y, within))
                          .forEach(x -> out.fill(y, x, x + 1)));
            }
          }
        };
    return stained.minus(Mask.painted(map.width(), map.height(), mostlyGlass));
  }

  private static boolean isMostlyGlass(Tile rgb, int x, int y, Mask within) {
    float sum = 0;
    int count = 0;
    for (int i = 0; i < 9; i++) {
      if (within.has(x + i % 3 - 1, y + i / 3 - 1)) {
        sum += 1 - darkest(rgb.planes(), rgb.bounds().index(x + i % 3 - 1, y + i / 3 - 1));
        count++;
      }
    }
    return 2 * count * (1 - darkest(rgb.planes(), rgb.bounds().index(x, y))) < sum;
  }

  private static float darkest(float[][] rgb, int cell) {
    return Math.min(rgb[0][cell], Math.min(rgb[1][cell], rgb[2][cell]));
  }

  private static float brightest(float[][] rgb, int cell) {
    return Math.max(rgb[0][cell], Math.max(rgb[1][cell], rgb[2][cell]));
  }

  /** Fills holes, but not one that holds a specimen of its own, as a ring drawn in pen does. */
  private static Mask withEnclosedAreas(Mask body) {
    Mask filled = body.withoutHoles();

    Mask islands =
        body.minus(body.piecesTouching(filled.rim())).piecesOfAtLeast(LEAST_SPECIMEN_CELLS);
    return islands.isEmpty()
        ? filled
        : filled
            .minus(filled.minus(body).piecesTouching(islands.dilated()))
            .or(islands.withoutHoles());
  }

  /** The tissue that can be classified. */
  public Mask known() {
    return present.minus(unknown);
  }
}
