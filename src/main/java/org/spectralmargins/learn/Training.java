package org.spectralmargins.learn;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.ToIntBiFunction;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Progress;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.data.PatientSplit;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.ModelInput;
import org.spectralmargins.learn.model.Validation;

/**
 * One training run.
 *
 * @param positive the place of the class to outline among the split's classes
 * @param patchPx empty to follow the data
 * @param epochs empty for the kind's own default
 * @param onEpoch hears the losses at the end of each epoch
 */
public record Training(
    PatientSplit split,
    int positive,
    OptionalInt patchPx,
    OptionalInt epochs,
    int seed,
    Progress progress,
    Consumer<Epoch> onEpoch) {

  /** The mean cross-entropy in one epoch, counted from 1. The validation loss may be NaN. */
  public record Epoch(int number, double trainingLoss, double validationLoss) {}

  public List<String> classes() {
    return split.dataset().classes();
  }

  public String positiveName() {
    return classes().get(positive);
  }

  public Training withSeed(int other) {
    return new Training(split, positive, patchPx, epochs, other, progress, onEpoch);
  }

  /** The side of a patch, in pixels of the first slide. */
  public int patchSize(ToIntBiFunction<Dataset, String> byDefault) {
    int size = patchPx.orElseGet(() -> byDefault.applyAsInt(split.dataset(), positiveName()));
    if (split.dataset().slides().stream()
        .allMatch(slide -> size > Math.max(slide.image().width(), slide.image().height()))) {
      throw new BadInputException(
          "A patch of %s pixels is larger than every image in %s."
              .formatted(size, split.dataset().source()));
    }
    return size;
  }

  /** Refuses a class, given by its place, that is left with nothing to learn from. */
  public void requireAreas(IntPredicate hasArea) {
    for (int label = 0; label < classes().size(); label++) {
      if (!hasArea.test(label)) {
        throw new BadInputException(
            "The class %s in %s covers no valid area to train on; draw it larger."
                .formatted(classes().get(label), split.dataset().source()));
      }
    }
  }

  /** The card of a classifier that this run has made. */
  public ModelCard card(
      String kind,
      ModelInput input,
      double[][] projection,
      List<String> patients,
      Validation validation) {
    return ModelCard.of(
        kind,
        classes(),
        positive,
        input,
        projection,
        seed,
        patients,
        validation,
        split.dataset().isSimulated());
  }

  /** Trains a classifier of a kind, and writes its model file. */
  public ModelCard run(ClassifierKind kind, Path file) throws IOException {
    try (Trained trained = kind.train(this)) {
      trained.save(file);
      kind.afterSaving();
      return trained.card();
    }
  }
}
