package org.spectralmargins.network.dense;

import java.util.Objects;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.augment.Preset;
import org.spectralmargins.augment.RandAugment;
import org.spectralmargins.augment.TileAugmenter;
import org.spectralmargins.augment.TileAugmenter.Place;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Workers;
import org.spectralmargins.learn.model.Patches;
import org.spectralmargins.network.Lessons;

/**
 * Varied tiles for a dense network, in which any share of the cells may be unlabelled. Thread safe.
 */
final class TileBatches {
  private final DensePlan plan;
  private final long seed;
  private final Queue<TileAugmenter> idle = new ConcurrentLinkedQueue<>();
  private final Supplier<TileAugmenter> augmenters;

  /** Where the middles of tiles are drawn from. */
  interface Places {
    /** A cell of the class whose turn it is. */
    Place inTurn(long turn, SplittableRandom random);

    Place ofAny(SplittableRandom random);
  }

  /** {@code optics} is the share of each change of lamp and stain that is applied. */
  TileBatches(DensePlan plan, Preset preset, double optics, long seed) {
    this.plan = plan;
    this.seed = seed;
    boolean isStained = plan.input().absorbance();
    RandAugment augment =
        RandAugment.forTiles(preset, plan.bands(), isStained, plan.input().mayTurn(), seed);
    this.augmenters =
        () ->
            new TileAugmenter(
                augment,
                isStained ? plan.components() : null,
                plan.features(),
                plan.tileSide(),
                optics);
  }

  /**
   * The classes take turns at being in the middle of a tile. A batch depends on its arguments and
   * the seed alone.
   *
   * @param stressed places that get every other tile, if any do
   * @param withHeldOut whether the labels of what is held out count
   */
  Lessons.Batch batch(long step, Places places, @Nullable Places stressed, boolean withHeldOut) {
    int classes = plan.network().classes();
    int size = plan.batch();
    Patches patches = Patches.blank(size, plan.tileSide(), plan.features());
    float[] targets = new float[size * plan.cells() * plan.cells() * classes];
    Workers.forEach(
        size,
        Progress.Task.NONE,
        () ->
            i -> {
              long number = step * size + i;
              SplittableRandom random =
                  new SplittableRandom(new SplittableRandom(~seed).nextLong() + number);
              Places own = stressed != null && i % 2 == 1 ? stressed : places;
              Place middle = own.inTurn(stressed == null ? number : step + i / 2, random);
              TileAugmenter augmenter = Objects.requireNonNullElseGet(idle.poll(), augmenters);
              // If only other classes were pasted, the seam would give the answer away.
              float[][] tile =
                  augmenter.cut(
                      shifted(middle, random),
                      () -> (own instanceof Guesses ? own : places).ofAny(random),
                      number);
              patches.put(i, tile);
              putTargets(tile[plan.features()], withHeldOut ? 2 * classes : classes, targets, i);
              idle.add(augmenter);
            });
    return new Lessons.Batch(patches.withGapsAtZero(), targets);
  }

  /** Anywhere near a place, but within the image: mirrored tissue makes up glands. */
  private Place shifted(Place place, SplittableRandom random) {
    int reach = plan.tileSide() / 3;
    return new Place(
        place.image(),
        inside(place.x() + random.nextInt(-reach, reach + 1), place.image().width(), random),
        inside(place.y() + random.nextInt(-reach, reach + 1), place.image().height(), random));
  }

  private int inside(int middle, int size, SplittableRandom random) {
    int half = plan.tileSide() / 2;
    int slack = Math.min(plan.cellSide(), Math.max(1, size - plan.tileSide()));
    return middle < half
        ? half + random.nextInt(slack)
        : middle > size - half ? size - half - random.nextInt(slack) : middle;
  }

  /** Each cell gets the shares of its labels. Every tile weighs the same, however few they are. */
  private void putTargets(float[] labels, int usable, float[] targets, int tile) {
    int classes = plan.network().classes();
    int cells = plan.cells();
    int cellSide = plan.cellSide();
    int start = tile * cells * cells * classes;
    int count = 0;
    for (int y = 0, i = 0; y < cells * cellSide; y++) {
      int row = start + y / cellSide * cells * classes;
      for (int cell = 0; cell < cells; cell++) {
        for (int end = i + cellSide; i < end; i++) {
          int label = (int) labels[i];
          if (label >= 0 && label < usable) {
            targets[row + cell * classes + (label < classes ? label : label - classes)]++;
            count++;
          }
        }
      }
    }
    for (int i = start; i < start + cells * cells * classes; i++) {
      targets[i] /= Math.max(1, count);
    }
  }
}
