package org.spectralmargins.network.dense;

import static java.util.Objects.requireNonNull;

import java.nio.ShortBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.spectralmargins.augment.TileAugmenter.Place;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.CellMeans;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Workers;
import org.spectralmargins.io.ScratchStore;
import org.spectralmargins.learn.Training;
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
final class TilePool {
  static final int TILE_CELLS = 32;

  /** Training sees about this much in its longest run, so more would add little. */
  private static final int MOST_TILES = 4096;

  private final int classes;
  private final int cellSide;
  private final HoldOut holdOut;
  private final Map<LabelledSlide, Cube> slides = new HashMap<>();
  private final List<Loaded> tiles;

  /** One tile, with the valid cells of each class. */
  record Loaded(LabelledTile tile, Cube slide, boolean isHeldOut, short[][] cells) {}

  TilePool(
      List<LabelledTile> inFairOrder,
      HoldOut holdOut,
      Function<Cube, ModelImage> sight,
      ScratchStore store,
      Training run) {
    List<LabelledTile> chosen = inFairOrder.subList(0, Math.min(MOST_TILES, inFairOrder.size()));
    this.classes = run.classes().size();
    this.cellSide = chosen.get(0).source().image().finestCellSide();
    this.holdOut = holdOut;
    int side = TILE_CELLS * cellSide;
    for (LabelledTile tile : chosen) {
      slides.computeIfAbsent(
          tile.source(),
          slide -> store.keeping(labelled(slide, sight.apply(slide.slide().image())), side, side));
    }
    Loaded[] loaded = new Loaded[chosen.size()];
    Workers.forEach(
        loaded.length,
        run.progress().task("Reading the slides"),
        () -> i -> loaded[i] = load(chosen.get(i)));
    tiles = List.of(loaded);
  }

  int cellSide() {
    return cellSide;
  }

  List<Loaded> tiles() {
    return tiles;
  }

  /** The valid labelled cells. */
  long cellCount() {
    return tiles.stream().flatMap(tile -> Arrays.stream(tile.cells)).mapToLong(c -> c.length).sum();
  }

  Places places(Predicate<Loaded> among) {
    return new Places(tiles.stream().filter(among).toList());
  }

  /** Draws labelled cells. A tile with few of a class, such as one stroke, still has its turn. */
  final class Places {
    private final List<Loaded> among;
    private final double[][] upTo;

    private Places(List<Loaded> among) {
      this.among = among;
      upTo = new double[classes][among.size()];
      for (int label = 0; label < classes; label++) {
        for (int i = 0; i < among.size(); i++) {
          upTo[label][i] =
              Math.sqrt(among.get(i).cells[label].length) + (i == 0 ? 0 : upTo[label][i - 1]);
        }
      }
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
      return new Place(
          tile.slide,
          bounds.column(cell) * cellSide + cellSide / 2,
          bounds.row(cell) * cellSide + cellSide / 2);
    }

    /** The same for any class that it has but one, or for that one if it has no other. */
    Place besides(int label, SplittableRandom random) {
      int[] others = IntStream.range(0, classes).filter(c -> c != label && has(c)).toArray();
      return of(others.length == 0 ? label : others[random.nextInt(others.length)], random);
    }
  }

  private Loaded load(LabelledTile tile) {
    Cube slide = requireNonNull(slides.get(tile.source()));
    Region bounds = tile.bounds();
    Cube valid = CellMeans.of(slide.select(0), cellSide);
    float[] values = valid.read(bounds)[0];
    int[] labels = tile.labels();
    short[][] cells = new short[classes][];
    for (int label = 0; label < classes; label++) {
      ShortBuffer own = ShortBuffer.allocate(tile.counts()[label]);
      for (int i = 0; i < labels.length; i++) {
        if (labels[i] == label && !Float.isNaN(values[i])) {
          own.put((short) i);
        }
      }
      cells[label] = Arrays.copyOf(own.array(), own.position());
    }
    return new Loaded(tile, slide, holdOut.holds(tile), cells);
  }

  private Cube labelled(LabelledSlide slide, ModelImage image) {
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
