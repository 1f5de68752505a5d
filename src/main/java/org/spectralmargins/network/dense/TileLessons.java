package org.spectralmargins.network.dense;

import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.augment.Preset;
import org.spectralmargins.batch.Batch;
import org.spectralmargins.image.Region;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.model.Classifier;
import org.spectralmargins.network.Lessons;

/** The labelled tiles of a whole training run, with some held out to test on. */
final class TileLessons implements Lessons {
  private static final int MOST_QUESTIONS = 96;

  /** The cells around a tile that the network is shown when it is tested on it. */
  private static final int QUESTION_RIM_CELLS = 16;

  private final TilePool pool;
  private final DensePlan plan;
  private final TileBatches batches;
  private final Echoes echoes = new Echoes();
  private final Echoes echoesWithHeldOut = new Echoes();
  private final int steps;
  private final long seed;
  private final TilePool.Places learnable;
  private final TilePool.Places all;
  private final List<Question> questions;
  private int @Nullable [] smallestFoci;

  /** With so many steps in an epoch. */
  TileLessons(TilePool pool, DensePlan plan, Preset augment, int steps, Training run) {
    this.pool = pool;
    this.plan = plan;
    this.batches = new TileBatches(plan.asCut(), augment, 1, run.seed());
    this.steps = steps;
    this.seed = run.seed();
    this.learnable = pool.places(tile -> !tile.isHeldOut());
    this.all = pool.places(tile -> true);
    this.questions =
        pool.tiles().stream()
            .filter(TilePool.Loaded::isHeldOut)
            .limit(MOST_QUESTIONS)
            .map(this::question)
            .toList();
    run.requireAreas(learnable::has);
  }

  @Override
  public Batch batch(int epoch, int step, boolean withHeldOut) {
    LongFunction<Batch> cut =
        place -> batches.batch(place, withHeldOut ? all : learnable, null, withHeldOut);
    long number = (long) epoch * steps + step;
    return plan.isFrozen()
        ? (withHeldOut ? echoesWithHeldOut : echoes).batch(number, plan.batch(), cut)
        : cut.apply(number);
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
      smallestFoci =
          plan.smallestFoci(held.classCount() == all.classCount() ? held : all, network, seed);
    }
    return smallestFoci;
  }

  private Question question(TilePool.Loaded held) {
    Region tile = held.tile().bounds();
    Region window =
        DensePredictor.window(
            tile,
            Math.min(QUESTION_RIM_CELLS, plan.network().haloCells()),
            held.tile().source().tiling().bounds());
    int[] truth = new int[window.area()];
    Arrays.fill(truth, -1);
    for (int label = 0; label < held.cells().length; label++) {
      for (int cell : held.cells()[label]) {
        truth[window.index(tile.column(cell), tile.row(cell))] = label;
      }
    }
    return new Question(
        () -> DensePredictor.cut(held.slide(), plan.features(), window.scaled(plan.cellSide())),
        truth);
  }
}
