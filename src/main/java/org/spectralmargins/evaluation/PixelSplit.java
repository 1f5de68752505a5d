package org.spectralmargins.evaluation;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.spectralmargins.learn.Trained;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.pixels.PixelData;
import org.spectralmargins.learn.pixels.PixelKind;
import org.spectralmargins.learn.sample.LabelledSlide;
import org.spectralmargins.learn.sample.SlidePixels;
import org.spectralmargins.learn.sample.StratifiedDraw;

/**
 * The published split of single pixels, drawn anew for each fold.
 *
 * @param run gives the positive class, the epochs and the first seed
 */
record PixelSplit(PixelKind.Pixels pixels, Training run) {
  static final int PUBLISHED_DRAWS = 30;
  private static final double TEST_SHARE = 0.1;

  /** It is named after its seed. */
  Fold fold(int number) {
    int seed = run.seed() + number;
    PixelData data = pixels.data();
    Function<SlidePixels, IntPredicate> isTest = drawTestPixels(new Random(seed));
    PixelData learned = data.only(slide -> isTest.apply(slide).negate());
    long start = System.nanoTime();
    try (Trained trained = pixels.fit(learned, run.withSeed(seed))) {
      double seconds = (System.nanoTime() - start) / 1e9;
      List<SlideResult> results =
          data.only(isTest).slides().stream()
              .map(
                  test ->
                      new SlideResult(
                          test.slide(),
                          test.sample().classifiedBy(trained.classifier(), run.positive()),
                          0,
                          Optional.empty()))
              .toList();
      return new Fold(Integer.toString(seed), results, seconds);
    }
  }

  /** A tenth of each class across all slides; at least one pixel, unless it is the only one. */
  private Function<SlidePixels, IntPredicate> drawTestPixels(Random random) {
    StratifiedDraw draw =
        new StratifiedDraw(
            Arrays.stream(pixels.data().counts()).asLongStream().toArray(),
            n -> n < 2 ? 0 : Math.max(1, Math.round(TEST_SHARE * (double) n)),
            random);
    Map<LabelledSlide, BitSet> drawn = new HashMap<>();
    for (SlidePixels slide : pixels.data().slides()) {
      BitSet test = new BitSet();
      int[] labels = slide.sample().labels();
      for (int i = 0; i < labels.length; i++) {
        test.set(i, draw.draws(labels[i]));
      }
      drawn.put(slide.source(), test);
    }
    return slide -> requireNonNull(drawn.get(slide.source()))::get;
  }
}
