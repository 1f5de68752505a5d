package org.spectralmargins.learn;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.TemporaryFolder;
import org.spectralmargins.learn.data.PatchSize;
import org.spectralmargins.learn.data.PatientSplit;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.ModelFile;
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

  public Training withSeed(int other) {
    return new Training(split, positive, patchPx, epochs, other, progress, onEpoch);
  }

  /** The side of a patch, in pixels of the first slide. */
  public int patchSize() {
    int size = patchPx.orElseGet(() -> PatchSize.of(split.dataset(), classes().get(positive)));
    if (split.dataset().slides().stream()
        .allMatch(slide -> size > Math.max(slide.image().width(), slide.image().height()))) {
      throw new BadInputException(
          "A patch of %s pixels is larger than every image in %s."
              .formatted(size, split.dataset().source()));
    }
    return size;
  }

  /** The refusal for a class on which no valid patch can be centred. */
  public BadInputException noAreaFor(int label) {
    return new BadInputException(
        "The class %s in %s covers no valid area to train on; draw it larger."
            .formatted(classes().get(label), split.dataset().source()));
  }

  /** The card of a classifier that this run has made. */
  public ModelCard card(
      String kind, ModelInput input, double[][] projection, Validation validation) {
    return new ModelCard(
        ModelCard.FORMAT_VERSION,
        kind,
        classes(),
        classes().get(positive),
        input,
        projection,
        seed,
        split.trainingPatients(),
        validation,
        split.dataset().isSimulated());
  }

  /** Trains a classifier of a kind, and writes its model file. */
  public ModelCard run(ClassifierKind kind, Path file) throws IOException {
    try (TemporaryFolder folder = TemporaryFolder.create()) {
      ModelCard card = kind.train(this, folder.path());
      ModelFile.write(card, folder.path(), file);
      kind.afterSaving();
      return card;
    }
  }
}
