package org.spectralmargins.network.dense;

import static java.util.Objects.requireNonNull;

import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.spectralmargins.augment.TileAugmenter.Place;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.CellMeans;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Workers;
import org.spectralmargins.io.ScratchStore;
import org.spectralmargins.learn.model.ModelImage;
import org.spectralmargins.learn.sample.HoldOut;
import org.spectralmargins.learn.sample.LabelledSlide;
import org.spectralmargins.learn.sample.LabelledTile;

/**
 * The components and labels of a dataset's tiles, kept for training, and places drawn from them.
 * Thread safe.
 *
 * <p>A slide is one cube with a last channel of labels: a class by its place, that plus the number
 * of classes where it is held out, or -1 where there is no label or no valid pixel.
 */
record TilePool(List<Loaded> tiles, int classes) {
  static final int TILE_CELLS = 32;

  /** Training sees about this much in its longest run, so more would add little. */
  private static final int MOST_TILES = 4096;

  /** One tile, with the valid cells of each class. */
  record Loaded(LabelledTile tile, Cube slide, boolean isHeldOut, short[][] cells) {}

  static TilePool of(
      List<LabelledTile> inFairOrder,
      HoldOut holdOut,
      Function<Cube, ModelImage> sight,
      ScratchStore store,
      int classes,
      Progress progress) {
    List<LabelledTile> chosen = inFairOrder.subList(0, Math.min(MOST_TILES, inFairOrder.size()));
    Map<LabelledSlide, Cube> slides = new HashMap<>();
    for (LabelledTile tile : chosen) {
      int side = TILE_CELLS * cellSide(tile);
      slides.computeIfAbsent(
          tile.source(),
          slide ->
              store.keeping(
                  labelled(slide, sight.apply(slide.slide().image()), holdOut, classes),
                  side,
                  side));
    }
    Loaded[] loaded = new Loaded[chosen.size()];
    Workers.forEach(
        loaded.length,
        progress.task("Reading the slides"),
        () ->
            i ->
                loaded[i] =
                    load(
                        chosen.get(i),
                        requireNonNull(slides.get(chosen.get(i).source())),
                        holdOut));
    return new TilePool(List.of(loaded), classes);
  }

  static TilePool joined(Collection<TilePool> pools, int classes) {
    return new TilePool(pools.stream().flatMap(pool -> pool.tiles.stream()).toList(), classes);
  }

  /** The valid labelled cells. */
  long cellCount() {
    return tiles.stream().flatMap(tile -> Arrays.stream(tile.cells)).mapToLong(c -> c.length).sum();
  }

  Places places(Predicate<Loaded> among) {
    return new Places(tiles.stream().filter(among).toList());
  }

  /** The labelled cells, each so many pixels wide, whose middles lie in a box. */
  Places within(Rectangle2D box, double cellPx) {
    List<Loaded> parts = new ArrayList<>();
    for (Loaded whole : tiles) {
      Region bounds = whole.tile.bounds();
      IntPredicate isIn =
          cell ->
              box.contains((bounds.column(cell) + 0.5) * cellPx, (bounds.row(cell) + 0.5) * cellPx);
      short[][] cells =
          Arrays.stream(whole.cells)
              .map(all -> shorts(IntStream.range(0, all.length).map(i -> all[i]).filter(isIn)))
              .toArray(short[][]::new);
      parts.add(new Loaded(whole.tile, whole.slide, whole.isHeldOut, cells));
    }
    return new Places(parts);
  }

  /** Draws labelled cells. A tile with few of a class, such as one stroke, still has its turn. */
  final class Places implements TileBatches.Places {
    private final List<Loaded> among;
    private final double[][] upTo;
    private final int[] present;

    private Places(List<Loaded> among) {
      this.among = among;
      upTo = new double[classes][among.size()];
      for (int label = 0; label < classes; label++) {
        for (int i = 0; i < among.size(); i++) {
          upTo[label][i] =
              Math.sqrt(among.get(i).cells[label].length) + (i == 0 ? 0 : upTo[label][i - 1]);
        }
      }
      present = IntStream.range(0, classes).filter(this::has).toArray();
    }

    /** The classes that it has. */
    int classCount() {
      return present.length;
    }

    @Override
    public Place inTurn(long turn, SplittableRandom random) {
      return of(present[(int) (turn % present.length)], random);
    }

    @Override
    public Place ofAny(SplittableRandom random) {
      return inTurn(random.nextInt(present.length), random);
    }

    boolean has(int label) {
      return !among.isEmpty() && upTo[label][among.size() - 1] > 0;
    }

    /** The middle of a cell of a class that it has. */
    Place of(int label, SplittableRandom random) {
      double share = (1 - random.nextDouble()) * upTo[label][among.size() - 1];
      int found = Arrays.binarySearch(upTo[label], share);
      int index = found < 0 ? -found - 1 : found;
      while (among.get(index).cells[label].length == 0) {
        index--;
      }
      Loaded tile = among.get(index);
      int cell = tile.cells[label][random.nextInt(tile.cells[label].length)];
      Region bounds = tile.tile.bounds();
      int cellSide = cellSide(tile.tile);
      return new Place(
          tile.slide,
          bounds.column(cell) * cellSide + cellSide / 2,
          bounds.row(cell) * cellSide + cellSide / 2);
    }

    /** The same for any class that it has but one, or for that one if it has no other. */
    Place besides(int label, SplittableRandom random) {
      int[] others = Arrays.stream(present).filter(c -> c != label).toArray();
      return of(others.length == 0 ? label : others[random.nextInt(others.length)], random);
    }
  }

  private static int cellSide(LabelledTile tile) {
    return tile.source().image().finestCellSide();
  }

  private static short[] shorts(IntStream cells) {
    int[] all = cells.toArray();
    short[] small = new short[all.length];
    for (int i = 0; i < all.length; i++) {
      small[i] = (short) all[i];
    }
    return small;
  }

  private static Loaded load(LabelledTile tile, Cube slide, HoldOut holdOut) {
    float[] values = CellMeans.of(slide.select(0), cellSide(tile)).read(tile.bounds())[0];
    int[] labels = tile.labels();
    short[][] cells = new short[tile.counts().length][];
    Arrays.setAll(
        cells,
        label ->
            shorts(
                IntStream.range(0, labels.length)
                    .filter(i -> labels[i] == label && !Float.isNaN(values[i]))));
    return new Loaded(tile, slide, holdOut.holds(tile), cells);
  }

  private static Cube labelled(
      LabelledSlide slide, ModelImage image, HoldOut holdOut, int classes) {
    int cellSide = image.finestCellSide();
    Cube features = image.features();
    int count = features.channelCount();
    // The store reads it in whole tiles, with every channel.
    BlockReader reader =
        (region, first, planes) -> {
          features.reader().read(region, 0, Arrays.copyOf(planes, count));
          int[] labels = slide.labels(region, image.stepPx());
          Region corner = new Region(region.x() / cellSide, region.y() / cellSide, 1, 1);
          boolean isHeld =
              holdOut.patients().contains(slide.slide().patient())
                  || !holdOut.isClearOf(slide, corner);
          for (int i = 0; i < labels.length; i++) {
            boolean counts = labels[i] >= 0 && !Float.isNaN(planes[0][i]);
            planes[count][i] = counts ? labels[i] + (isHeld ? classes : 0) : -1;
          }
        };
    return new Cube(
        features.width(),
        features.height(),
        features.metadata().derive(Channel.allNumbered(count + 1)),
        Cube.Access.BY_PIXEL,
        () -> reader);
  }
}
