package org.spectralmargins.evaluation;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.TemporaryFolder;
import org.spectralmargins.learn.ClassifierKind;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.data.PatientSplit;

/**
 * Trains a kind of classifier several times, and tests each on what it did not see.
 *
 * @param positive as the user spelled it
 * @param folds empty for one a patient
 * @param runs makes the training run for some slides and the place of their positive class
 */
public record CrossValidation(
    Dataset all,
    @Nullable String positive,
    OptionalInt folds,
    int seed,
    java.util.function.BiFunction<PatientSplit, Integer, Training> runs,
    Examiner examiner) {

  /** The evaluation by a split. */
  public List<Evaluation> evaluate(ClassifierKind kind, Split split) {
    if (split == Split.PIXEL) {
      throw new BadInputException(
          "\"split\" cannot be pixel for %s, which classifies patches.".formatted(kind.key()));
    }
    Dataset dataset = split == Split.DATASET ? all : all.unreserved();
    List<String> classes = dataset.classes();
    List<Fold> results = new ArrayList<>();
    for (Holdout holdout : holdouts(dataset, split)) {
      results.add(patchFold(kind, holdout, classes));
    }
    List<String> notes =
        dataset.slides().size() < all.slides().size()
            ? List.of(
                "The slides that are reserved for testing were left out; set \"split\" to dataset"
                    + " to test on them.")
            : List.of();
    return List.of(
        new Evaluation(kind.key(), split, classes, results, dataset.isSimulated(), notes));
  }

  private List<Holdout> holdouts(Dataset dataset, Split split) {
    String name = dataset.classes().get(dataset.requirePositive(positive));
    List<Holdout> holdouts =
        split == Split.DATASET
            ? List.of(Holdout.reserved(dataset))
            : Holdout.byPatient(dataset, folds, seed);
    holdouts.forEach(holdout -> holdout.requireTrainable(name));
    return holdouts;
  }

  private Fold patchFold(ClassifierKind kind, Holdout holdout, List<String> classes) {
    try (TemporaryFolder folder = TemporaryFolder.create()) {
      Path file = folder.path().resolve(kind.key() + ".zip");
      PatientSplit split = PatientSplit.of(holdout.training(), seed);
      long start = System.nanoTime();
      runs.apply(split, split.dataset().requirePositive(positive)).run(kind, file);
      double seconds = (System.nanoTime() - start) / 1e9;
      try (Model model = Model.open(file, examiner.progress())) {
        return new Fold(holdout.name(), examiner.test(model, holdout.test(), classes), seconds);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
