package org.spectralmargins.evaluation;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Workers;
import org.spectralmargins.learn.ClassifierKind;
import org.spectralmargins.learn.Trained;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.check.Twins;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.data.PatientSplit;
import org.spectralmargins.learn.pixels.PixelKind;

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
    BiFunction<PatientSplit, Integer, Training> runs,
    ModelTester tester) {

  /** The evaluation by a split. That by pixel is followed by the one by patient. */
  public List<Evaluation> evaluate(ClassifierKind kind, Split split) {
    Dataset dataset = split == Split.DATASET ? all : all.unreserved();
    int label = dataset.requirePositive(positive);
    List<String> classes = dataset.classes();
    List<String> notes = new ArrayList<>(Twins.in(dataset));
    if (dataset.slides().size() < all.slides().size()) {
      notes.add(
          "The slides that are reserved for testing were left out; set \"split\" to dataset to test"
              + " on them.");
    }
    if (split == Split.PIXEL && !(kind instanceof PixelKind)) {
      throw new BadInputException(
          "\"split\" cannot be pixel for %s, which classifies patches.".formatted(kind.key()));
    }
    List<PatientFold> byPatient = byPatient(dataset, split, notes);
    Training run = runs.apply(new PatientSplit(dataset, Set.of()), label);
    ClassifierKind.Folds trainer = kind.folds(run);
    notes.addAll(trainer.notes());
    Map<Split, List<Fold>> results = new LinkedHashMap<>();
    if (split == Split.PIXEL) {
      PixelSplit pixels = new PixelSplit((PixelKind.Pixels) trainer, run);
      results.put(split, each(folds.orElse(PixelSplit.PUBLISHED_DRAWS), trainer, pixels::fold));
    }
    if (!byPatient.isEmpty()) {
      results.put(
          split == Split.PIXEL ? Split.PATIENT : split,
          each(byPatient.size(), trainer, i -> fold(trainer, byPatient.get(i), classes)));
    }
    return results.entrySet().stream()
        .map(
            e ->
                new Evaluation(
                    kind.key(), e.getKey(), classes, e.getValue(), dataset.isSimulated(), notes))
        .toList();
  }

  /** The pixel split does without them where there can be none, and says so. */
  private List<PatientFold> byPatient(Dataset dataset, Split split, List<String> notes) {
    String name = dataset.classes().get(dataset.requirePositive(positive));
    try {
      List<PatientFold> made =
          split == Split.DATASET
              ? List.of(PatientFold.reserved(dataset))
              : PatientFold.byPatient(dataset, folds, seed);
      made.forEach(fold -> fold.requireTrainable(name));
      return made;
    } catch (BadInputException impossible) {
      if (split != Split.PIXEL) {
        throw impossible;
      }
      notes.add(
          "There are no figures by patient to set beside the pixel split. "
              + impossible.getMessage());
      return List.of();
    }
  }

  private static List<Fold> each(int count, ClassifierKind.Folds trainer, IntFunction<Fold> fold) {
    if (!trainer.areSerial()) {
      return IntStream.range(0, count).mapToObj(fold).toList();
    }
    Fold[] done = new Fold[count];
    Workers.forEach(count, Progress.Task.NONE, () -> i -> done[i] = fold.apply(i));
    return List.of(done);
  }

  private Fold fold(ClassifierKind.Folds trainer, PatientFold fold, List<String> classes) {
    PatientSplit split = PatientSplit.of(fold.training(), seed);
    long start = System.nanoTime();
    try (Trained trained =
        trainer.train(runs.apply(split, split.dataset().requirePositive(positive)))) {
      double seconds = (System.nanoTime() - start) / 1e9;
      List<SlideResult> results = tester.test(trained.model(), fold.test(), classes, note -> {});
      return new Fold(fold.name(), results, seconds);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
