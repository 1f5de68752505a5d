package org.spectralmargins.evaluation;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Workers;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.Validation;
import org.spectralmargins.learn.pixels.Lottery;
import org.spectralmargins.learn.pixels.PixelData;
import org.spectralmargins.learn.pixels.PixelKind;
import org.spectralmargins.learn.pixels.SlidePixels;
import org.spectralmargins.learn.pixels.method.PixelClassifier;
import org.spectralmargins.learn.pixels.method.PixelMethod;

/**
 * Cross-validates a classifier of pixels. The pixels are read once, for all the folds.
 *
 * @param run gives the positive class, the epochs and the seed
 */
record PixelFolds(PixelKind kind, PixelData data, Training run, Examiner examiner) {
  static final int PUBLISHED_DRAWS = 30;
  private static final double TEST_SHARE = 0.1;

  /** Each held-out slide is mapped as a whole too. */
  List<Fold> byPatient(List<Holdout> holdouts) {
    return folds(
        holdouts.size(),
        i -> {
          Holdout holdout = holdouts.get(i);
          PixelData learned = data.of(holdout.training().patients());
          return fold(holdout.name(), learned, data.of(holdout.test().patients()), run, true);
        });
  }

  /** The folds are named after their seeds. */
  List<Fold> byPixel(int draws) {
    return folds(
        draws,
        i -> {
          int seed = run.seed() + i;
          Function<SlidePixels, IntPredicate> isTest = drawTestPixels(new Random(seed));
          PixelData learned = data.only(slide -> isTest.apply(slide).negate());
          return fold(
              Integer.toString(seed), learned, data.only(isTest), run.withSeed(seed), false);
        });
  }

  /** A tree uses every thread itself, whereas networks are trained side by side. */
  private List<Fold> folds(int count, IntFunction<Fold> fold) {
    Fold[] folds = new Fold[count];
    int together = kind.method() == PixelMethod.TREE ? count : 1;
    Workers.forEach(
        count / together,
        Progress.Task.NONE,
        () -> job -> IntStream.range(job, job + together).forEach(i -> folds[i] = fold.apply(i)));
    return List.of(folds);
  }

  private Fold fold(String name, PixelData learned, PixelData test, Training seeded, boolean maps) {
    int[] counts = learned.counts();
    if (counts[run.positive()] == 0 || counts[run.positive()] == Arrays.stream(counts).sum()) {
      throw new BadInputException(
          "In the fold %s, the valid pixels of %s that are left to train on lack a class."
              .formatted(name, data.source()));
    }
    long start = System.nanoTime();
    PixelClassifier classifier =
        kind.fit(learned, seeded, "Training " + kind.key() + ", fold " + name);
    double seconds = (System.nanoTime() - start) / 1e9;
    ModelCard card = learned.card(kind.method(), run.positive(), seeded.seed(), Validation.NONE);
    return new Fold(name, examiner.test(Model.of(card, classifier), test, maps), seconds);
  }

  /** A tenth of each class across all slides; at least one pixel, unless it is the only one. */
  private Function<SlidePixels, IntPredicate> drawTestPixels(Random random) {
    long[] left = Arrays.stream(data.counts()).asLongStream().toArray();
    Lottery lottery =
        new Lottery(
            left, n -> n < 2 ? 0 : Math.max(1, Math.round(TEST_SHARE * (double) n)), random);
    Map<SlidePixels, BitSet> drawn = new HashMap<>();
    for (SlidePixels slide : data.slides()) {
      BitSet test = new BitSet();
      int[] labels = slide.sample().labels();
      for (int i = 0; i < labels.length; i++) {
        test.set(i, lottery.draws(labels[i]));
      }
      drawn.put(slide, test);
    }
    return slide -> requireNonNull(drawn.get(slide))::get;
  }
}
