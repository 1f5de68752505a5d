package org.spectralmargins.learn.pixels.method;

import java.util.Locale;
import java.util.Random;
import java.util.function.DoubleConsumer;
import org.spectralmargins.image.Progress;

/** The three published classifiers of pixels. */
public enum PixelMethod {
  /** CART with Gini's impurity. */
  TREE,
  /** Three hidden layers of 32, trained until the loss stops falling. */
  MLP,
  /** 16 filters of length 4 along the features, trained for every epoch. */
  CNN1D;

  public static final int PUBLISHED_DEPTH = 10;
  public static final int PUBLISHED_EPOCHS = 100;

  /**
   * How to fit. A tree heeds only the depth, and a network all but that.
   *
   * @param onEpoch hears the mean cross-entropy of each epoch
   */
  public record Schedule(
      int depth, int epochs, long seed, Progress.Task progress, DoubleConsumer onEpoch) {}

  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The class of what {@link #fit} returns. */
  public Class<? extends PixelClassifier> type() {
    return this == TREE ? Tree.class : SmallNetwork.class;
  }

  /** A tree is grown on every thread, and a network is trained on the calling one. */
  public PixelClassifier fit(PixelSample sample, int classes, Schedule schedule) {
    Random random = new Random(schedule.seed());
    return switch (this) {
      case TREE -> new TreeGrower(sample, classes).grow(schedule.depth(), schedule.progress());
      case MLP ->
          new NetworkTrainer(SmallNetwork.perceptron(sample, classes, random), sample, random)
              .train(schedule, true);
      case CNN1D ->
          new NetworkTrainer(SmallNetwork.convolutional(sample, classes, random), sample, random)
              .train(schedule, false);
    };
  }
}
