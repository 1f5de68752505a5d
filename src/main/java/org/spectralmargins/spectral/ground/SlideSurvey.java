package org.spectralmargins.spectral.ground;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.SparseSample;
import org.spectralmargins.image.Tile;
import org.spectralmargins.spectral.ground.Tissue.Reason;

/** Tells a slide's tissue from its glass and its marks, by a map of its colours. */
public final class SlideSurvey {
  /** Gaps between cells and fibres are closed by a disc of this radius, within the bounds below. */
  private static final double GAP_RADIUS_UM = 15;

  private static final int LEAST_GAP_CELLS = 2;
  private static final int MOST_GAP_CELLS = 6;
  private static final float GLARE = 1.2f;

  /** A grey that is deeper than this is black ink, and not a shadow or the rim of a bubble. */
  private static final double BLACK_DEPTH = 1.5;

  /** Blood and thick eosin have this hue too, so it is ink only where it lies on the glass. */
  private static final double RED_HUE = 172;

  private static final double RED_CHROMA = 0.8;

  /** Fewer cells of a strange colour are noise, or a grain of pigment. */
  private static final int LEAST_MARK_CELLS = 4;

  /** The share by which a cell of tissue differs from the mean of its neighbours. */
  private static final double TEXTURE = 0.03;

  private static final int FRINGE_CELLS = 8;
  private static final int TILE_CELLS = 256;

  // What a cell is by its own colour. The inks follow, in their order.
  private static final int INVALID = 0;
  private static final int STAINED = 1;
  private static final int GLARING = 2;

  /** Darker than glass, but grey or faintly of a hue that the tissue does not have. */
  private static final int ODD = 3;

  private static final int FIRST_INK = 4;
  private static final List<Ink> INKS = List.of(Ink.values());

  private final Cube map;
  private final Hues hues;
  private final int gapCells;

  @FunctionalInterface
  private interface CellTest {
    boolean holds(Tile around, int x, int y);
  }

  private SlideSurvey(Cube colours, @Nullable Hues known) {
    map = BlankGlass.balanced(colours);
    hues = known == null ? Hues.guessedFrom(new SparseSample(map, 1024, 8).planes()) : known;
    double cells = GAP_RADIUS_UM / map.metadata().pixelSizeUm();
    gapCells =
        Double.isNaN(cells)
            ? MOST_GAP_CELLS
            : (int) Math.max(LEAST_GAP_CELLS, Math.min(MOST_GAP_CELLS, cells));
  }

  /**
   * Judges a map of the red, green and blue of {@code Colors.projection}, one pixel a cell.
   *
   * @param known the colours of the tissue that a model learned from; null if there is no telling
   */
  public static Tissue of(Cube colours, @Nullable Hues known) {
    return new SlideSurvey(colours, known).run();
  }

  /** The cells of such a map that have too few valid samples, or too little light, to be judged. */
  public static Mask invalidIn(Cube colours) {
    return Mask.where(colours, SlideSurvey::isInvalid).piecesOfAtLeast(leastCells(colours));
  }

  /** Whether one cell is darker or more colourful than glass. False for NaN. */
  public static boolean isColoured(float[][] rgb, int cell) {
    return Shade.isColoured(rgb, cell);
  }

  private Tissue run() {
    List<Mask> looks = Mask.sorted(map, FIRST_INK + INKS.size(), this::look);
    Mask invalid = looks.get(INVALID).piecesOfAtLeast(leastCells(map));
    Mask odd = looks.get(ODD);
    Mask stained = looks.get(STAINED);
    Map<Ink, Mask> inks = new EnumMap<>(Ink.class);
    for (Ink ink : Ink.values()) {
      Mask all = looks.get(place(ink));
      if (!all.isEmpty()) {
        Mask kept = ink == Ink.RED ? onGlass(all, stained) : all.piecesOfAtLeast(LEAST_MARK_CELLS);
        inks.put(ink, ink == Ink.RED ? kept : all);
        stained = stained.or(all.minus(kept).and(ink == Ink.RED ? all : stained.eroded().grown(2)));
      }
    }
    stained =
        withTrueEdge(
            stained.or(odd.minus(odd.piecesOfAtLeast(LEAST_MARK_CELLS)).and(stained.dilated())));
    Mask opaque = inks.values().stream().reduce(looks.get(GLARING), Mask::or).minus(stained);
    opaque = withMixtures(opaque, stained);
    stained = stained.minus(opaque);
    Mask strange = textured(odd);
    Mask body = Tissue.bodyOf(stained, gapCells);
    Mask covered = covered(opaque, body).minus(strange);
    Map<Reason, Mask> unassessed =
        Map.of(
            Reason.INVALID,
            invalid,
            Reason.COVERED,
            covered,
            Reason.SPECTRUM,
            strange.minus(invalid));
    Mask marks = opaque.or(odd.minus(body).minus(strange));
    // Where red ink meets tissue, the mixture passes for dense stain.
    Mask red = inks.get(Ink.RED);
    marks = red == null ? marks : marks.or(red.dilated());
    return Tissue.around(
        stained, gapCells, unassessed, marks.or(marks.dilated().minus(body)), withoutFringes(inks));
  }

  /** Noise within a mark may have the colour of a stain, and so may its rim against the glass. */
  private Mask withMixtures(Mask marks, Mask stained) {
    if (marks.isEmpty()) {
      return marks;
    }
    Mask wide = marks.piecesOfAtLeast(Tissue.LEAST_CELLS).closed(1);
    Mask rim = stained.and(wide.grown(1));
    Mask black =
        select(
            rim,
            (around, x, y) ->
                Shade.brightest(around.planes(), around.bounds().index(x, y))
                    < Math.exp(-BLACK_DEPTH));
    return marks.or(wide).or(black).or(rim.minus(stained.minus(rim).grown(1)));
  }

  /** Where an ink thins out or meets a stain, it looks like another. */
  private static Map<Ink, Mask> withoutFringes(Map<Ink, Mask> inks) {
    Map<Ink, Mask> kept = new EnumMap<>(Ink.class);
    inks.forEach(
        (ink, cells) -> {
          Mask thick = cells.piecesTouching(cells.eroded().eroded());
          Mask thin =
              inks.values().stream()
                  .filter(other -> other.count() > cells.count())
                  .reduce(
                      cells,
                      (left, other) -> left.minus(left.piecesTouching(other.grown(FRINGE_CELLS))));
          kept.put(ink, thick.or(thin));
        });
    return kept;
  }

  /** What a cell is by its own colour; -1 for glass. */
  private int look(float[][] rgb, int cell) {
    if (isInvalid(rgb, cell)) {
      return INVALID;
    }
    if (!Shade.isColoured(rgb, cell)) {
      return Shade.darkest(rgb, cell) > GLARE ? GLARING : -1;
    }
    Shade shade = Shade.of(rgb, cell);
    boolean isRed = shade.hue() >= RED_HUE && shade.chroma() >= RED_CHROMA;
    if (hues.has(shade) || (shade.isHAndE() && !isRed)) {
      return STAINED;
    }
    if (shade.isGrey() || !(shade.isStrong() || shade.isTeal())) {
      return shade.depth() > BLACK_DEPTH ? place(Ink.BLACK) : ODD;
    }
    return place(Ink.of(shade));
  }

  private static int place(Ink ink) {
    return FIRST_INK + INKS.indexOf(ink);
  }

  private static boolean isInvalid(float[][] rgb, int cell) {
    return !(Shade.brightest(rgb, cell) > Shade.OPAQUE);
  }

  private static int leastCells(Cube map) {
    return (int) Math.min(Tissue.LEAST_CELLS, map.pixelCount());
  }

  /** The large pieces of a colour that reach out of the tissue. */
  private Mask onGlass(Mask colour, Mask stained) {
    Mask glass = stained.or(colour).closed(gapCells).withoutHoles().inverse();
    return colour.piecesOfAtLeast(Tissue.LEAST_CELLS).piecesTouching(glass.dilated());
  }

  /** A mark lies on tissue where the tissue closes round it, or where its texture shows through. */
  private Mask covered(Mask marks, Mask body) {
    if (marks.isEmpty()) {
      return marks;
    }
    Mask showing = rough(marks.eroded()).closed(2).piecesOfAtLeast(LEAST_MARK_CELLS).grown(2);
    return marks
        .and(body.or(showing.piecesTouching(body.grown(2))))
        .piecesOfAtLeast(Tissue.LEAST_CELLS);
  }

  /** Wide areas of an odd colour with a texture are tissue of some kind. A shadow has none. */
  private Mask textured(Mask odd) {
    Mask wide = rough(odd).closed(2).eroded().eroded().piecesOfAtLeast(4 * Tissue.LEAST_CELLS);
    return wide.isEmpty() ? wide : wide.grown(3).and(odd.closed(2));
  }

  /** Those of some cells that differ from their neighbours both across and down. */
  private Mask rough(Mask among) {
    Region inner = map.bounds().grow(-1);
    return select(
        among,
        (around, x, y) ->
            x >= 1
                && y >= 1
                && x < inner.right()
                && y < inner.bottom()
                && Math.min(bend(around, x, y, 1, 0), bend(around, x, y, 0, 1)) > TEXTURE);
  }

  /** In green, which stains absorb most, unless a mark lets none through. */
  private static double bend(Tile around, int x, int y, int right, int down) {
    int cell = around.bounds().index(x, y);
    int step = right + down * around.bounds().width();
    float[][] rgb = around.planes();
    float[] plane = rgb[rgb[1][cell] > 3 * Shade.OPAQUE ? 1 : rgb[0][cell] > rgb[2][cell] ? 0 : 2];
    return Math.abs((plane[cell - step] + plane[cell + step]) / 2 - plane[cell])
        / Math.max(3 * Shade.OPAQUE, plane[cell]);
  }

  /**
   * A corner of dark tissue is enough to stain a cell, which would move the edge outwards. So a
   * cell on the rim counts only if it is half as dark as those within.
   */
  private Mask withTrueEdge(Mask stained) {
    Mask rim = stained.and(stained.inverse().grown(1));
    Mask within = stained.minus(rim);
    CellTest isMostlyGlass =
        (around, x, y) -> {
          float sum = 0;
          int count = 0;
          for (int i = 0; i < 9; i++) {
            if (within.has(x + i % 3 - 1, y + i / 3 - 1)) {
              sum += darkness(around, x + i % 3 - 1, y + i / 3 - 1);
              count++;
            }
          }
          return 2 * count * darkness(around, x, y) < sum;
        };
    return stained.minus(select(rim, isMostlyGlass));
  }

  private static float darkness(Tile around, int x, int y) {
    return 1 - Shade.darkest(around.planes(), around.bounds().index(x, y));
  }

  /** Those of some cells that pass a test, which may look at their neighbours. */
  private Mask select(Mask among, CellTest test) {
    BlockReader reader = map.reader();
    return Mask.painted(
        map.width(),
        map.height(),
        out -> {
          for (Region tile : map.bounds().tiles(TILE_CELLS, TILE_CELLS)) {
            if (among.hasAny(tile)) {
              Tile around = Tile.read(reader, tile.grow(1).intersect(map.bounds()), 3);
              among.forEachRun(
                  tile,
                  (y, from, to) ->
                      IntStream.range(from, to)
                          .filter(x -> test.holds(around, x, y))
                          .forEach(x -> out.fill(y, x, x + 1)));
            }
          }
        });
  }
}
