package org.spectralmargins.network.dense;

import static java.util.Objects.requireNonNull;

import java.awt.geom.AffineTransform;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.spectralmargins.augment.TileAugmenter;
import org.spectralmargins.augment.TileAugmenter.Place;
import org.spectralmargins.image.Mirror;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Tile;
import org.spectralmargins.learn.model.Classifier;
import org.spectralmargins.learn.model.Patches;

/**
 * Finds the smallest focus that a network can be expected to find, by pasting discs of one class
 * into tissue of the others.
 *
 * @param cells in the side of a tile
 */
record FocusTrial(TilePool.Places places, int cells, int cellSide, int classes) {
  private static final int[] WIDTHS_CELLS = {2, 3, 4, 6, 8, 12, 16, 24, 32};
  private static final int TRIALS = 40;
  private static final double LEAST_FOUND = 0.8;

  /** Draws of a place, in search of one whose disc is not of mixed classes. */
  private static final int TRIES = 12;

  /** For each class, the width in cells from which on four in five discs are found; or 0. */
  int[] run(Classifier network, long seed) {
    int[] smallest = new int[classes];
    for (int label = 0; label < classes; label++) {
      SplittableRandom random = new SplittableRandom(seed + label);
      for (int i = 0; places.has(label) && smallest[label] == 0 && i < WIDTHS_CELLS.length; i++) {
        int width = WIDTHS_CELLS[i];
        if (width <= cells && shareFound(network, label, width, random) >= LEAST_FOUND) {
          smallest[label] = width;
        }
      }
    }
    return smallest;
  }

  /** A disc is found if its class is the likelier in any cell that it covers. */
  private double shareFound(Classifier network, int label, int width, SplittableRandom random) {
    int side = cells * cellSide;
    double radius = width * cellSide / 2.0;
    Patches tiles = null;
    for (int trial = 0; trial < TRIALS; trial++) {
      Place focus = purest(() -> places.of(label, random), radius, other -> other != label);
      Place around =
          purest(() -> places.besides(label, random), side / 2.0, other -> other == label);
      float[][] host = read(around, side, 0);
      TileAugmenter.paste(
          focus,
          new Tile(new Region(0, 0, side, side), host),
          new AffineTransform(radius, 0, 0, radius, side / 2.0, side / 2.0));
      tiles = tiles == null ? Patches.blank(TRIALS, side, host.length - 1) : tiles;
      tiles.put(trial, host);
    }
    float[] probabilities = network.classify(requireNonNull(tiles).withGapsAtZero());
    IntPredicate isFound =
        trial ->
            disc(cells, width / 2.0)
                .anyMatch(
                    cell -> probabilities[(trial * cells * cells + cell) * classes + label] >= 0.5);
    return (double) IntStream.range(0, TRIALS).filter(isFound).count() / TRIALS;
  }

  /** The place, of a few that are drawn, with the fewest wrong labels around it. */
  private Place purest(Supplier<Place> draws, double radius, IntPredicate isWrong) {
    int side = (int) Math.ceil(2 * radius);
    Place best = null;
    long fewest = Long.MAX_VALUE;
    for (int i = 0; i < TRIES && fewest > 0; i++) {
      Place place = draws.get();
      float[] labels = read(place, side, place.image().channelCount() - 1)[0];
      int wrong = 0;
      for (float label : labels) {
        wrong += label >= 0 && isWrong.test((int) label % classes) ? 1 : 0;
      }
      if (wrong < fewest) {
        fewest = wrong;
        best = place;
      }
    }
    return requireNonNull(best);
  }

  /** The planes around a place, from one on. */
  private static float[][] read(Place place, int side, int first) {
    float[][] planes = new float[place.image().channelCount() - first][side * side];
    Mirror.reader(place.image()).read(place.square(side), first, planes);
    return planes;
  }

  /** The places of a square that lie near its middle. */
  private static IntStream disc(int side, double radius) {
    return IntStream.range(0, side * side)
        .filter(
            i -> {
              double x = i % side + 0.5 - side / 2.0;
              double y = Math.floorDiv(i, side) + 0.5 - side / 2.0;
              return x * x + y * y < radius * radius;
            });
  }
}
