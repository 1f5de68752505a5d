package org.spectralmargins.network.dense;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.augment.Components;
import org.spectralmargins.augment.RandAugment;
import org.spectralmargins.augment.TileAugmenter;
import org.spectralmargins.augment.TileAugmenter.Place;
import org.spectralmargins.batch.Batch;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Workers;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.model.Classifier;
import org.spectralmargins.learn.model.Patches;
import org.spectralmargins.network.Lessons;

/** Tiles for a dense network, in which any share of the cells may be unlabelled. */
final class TileLessons implements Lessons {
  private static final int MOST_QUESTIONS = 96;

  /** The cells around a tile that the network is shown when it is tested on it. */
  private static final int QUESTION_RIM_CELLS = 16;

  private final TilePool pool;
  private final Sizes sizes;
  private final Training run;
  private final TilePool.Places learnable;
  private final TilePool.Places all;
  private final Queue<TileAugmenter> idle = new ConcurrentLinkedQueue<>();
  private final Supplier<TileAugmenter> augmenters;
  private final List<Question> questions;
  private int @Nullable [] smallestFoci;

  /**
   * The size of the lessons.
   *
   * @param cells in the side of a tile
   * @param steps in an epoch
   */
  record Sizes(int cells, int features, int batch, int steps) {}

  TileLessons(
      TilePool pool,
      Sizes sizes,
      RandAugment augment,
      @Nullable Components components,
      Training run) {
    this.pool = pool;
    this.sizes = sizes;
    this.run = run;
    this.learnable = pool.places(tile -> !tile.isHeldOut());
    this.all = pool.places(tile -> true);
    this.augmenters = () -> new TileAugmenter(augment, components, sizes.features, side());
    this.questions =
        pool.tiles().stream()
            .filter(TilePool.Loaded::isHeldOut)
            .limit(MOST_QUESTIONS)
            .map(this::question)
            .toList();
    run.requireAreas(learnable::has);
  }

  /** The classes take turns at being in the middle of a tile. */
  @Override
  public Batch batch(int epoch, int step, boolean withHeldOut) {
    int classes = run.classes().size();
    TilePool.Places places = withHeldOut ? all : learnable;
    long first = ((long) epoch * sizes.steps + step) * sizes.batch;
    Patches patches = Patches.blank(sizes.batch, side(), sizes.features);
    float[] targets = new float[sizes.batch * sizes.cells * sizes.cells * classes];
    Workers.forEach(
        sizes.batch,
        Progress.Task.NONE,
        () ->
            i -> {
              long number = first + i;
              SplittableRandom random =
                  new SplittableRandom(new SplittableRandom(~run.seed()).nextLong() + number);
              int label = (int) (number % classes);
              TileAugmenter augmenter = Objects.requireNonNullElseGet(idle.poll(), augmenters);
              float[][] tile =
                  augmenter.cut(
                      shifted(places.of(label, random), random),
                      // If only other classes were pasted, the seam would give the answer away.
                      () -> places.of(random.nextInt(classes), random),
                      number);
              patches.put(i, tile);
              putTargets(tile[sizes.features], withHeldOut ? 2 * classes : classes, targets, i);
              idle.add(augmenter);
            });
    return new Batch(patches.withGapsAtZero(), targets);
  }

  @Override
  public List<Question> heldOut() {
    return questions;
  }

  @Override
  public void beforeHeldOutJoins(Classifier network) {
    smallestFoci(network);
  }

  @Override
  public String describe() {
    return pool.cellCount() + " labelled cells";
  }

  /** As measured on what was held out, before the network learned from it. */
  int[] smallestFoci(Classifier network) {
    if (smallestFoci == null) {
      TilePool.Places held = pool.places(TilePool.Loaded::isHeldOut);
      int classes = run.classes().size();
      TilePool.Places tried = IntStream.range(0, classes).allMatch(held::has) ? held : all;
      smallestFoci =
          new FocusTrial(tried, sizes.cells, pool.cellSide(), classes).run(network, run.seed());
    }
    return smallestFoci;
  }

  private int side() {
    return sizes.cells * pool.cellSide();
  }

  /** Anywhere near a place, but within the image: mirrored tissue makes up glands. */
  private Place shifted(Place place, SplittableRandom random) {
    int reach = side() / 3;
    return new Place(
        place.image(),
        inside(place.x() + random.nextInt(-reach, reach + 1), place.image().width(), random),
        inside(place.y() + random.nextInt(-reach, reach + 1), place.image().height(), random));
  }

  private int inside(int middle, int size, SplittableRandom random) {
    int half = side() / 2;
    int slack = Math.min(pool.cellSide(), Math.max(1, size - side()));
    return middle < half
        ? half + random.nextInt(slack)
        : middle > size - half ? size - half - random.nextInt(slack) : middle;
  }

  /** Each cell gets the shares of its labels. Every tile weighs the same, however few they are. */
  private void putTargets(float[] labels, int usable, float[] targets, int tile) {
    int classes = run.classes().size();
    int cellSide = pool.cellSide();
    int start = tile * sizes.cells * sizes.cells * classes;
    int count = 0;
    for (int y = 0, i = 0; y < side(); y++) {
      int row = start + y / cellSide * sizes.cells * classes;
      for (int cell = 0; cell < sizes.cells; cell++) {
        for (int end = i + cellSide; i < end; i++) {
          int label = (int) labels[i];
          if (label >= 0 && label < usable) {
            targets[row + cell * classes + (label < classes ? label : label - classes)]++;
            count++;
          }
        }
      }
    }
    for (int i = start; i < start + sizes.cells * sizes.cells * classes; i++) {
      targets[i] /= Math.max(1, count);
    }
  }

  private Question question(TilePool.Loaded held) {
    Region tile = held.tile().bounds();
    Region window =
        DensePredictor.window(tile, QUESTION_RIM_CELLS, held.tile().source().tiling().bounds());
    int[] truth = new int[window.area()];
    Arrays.fill(truth, -1);
    for (int label = 0; label < held.cells().length; label++) {
      for (int cell : held.cells()[label]) {
        truth[window.index(tile.column(cell), tile.row(cell))] = label;
      }
    }
    return new Question(
        () -> DensePredictor.cut(held.slide(), sizes.features, window.scaled(pool.cellSide())),
        truth);
  }
}
