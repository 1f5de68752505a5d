package org.spectralmargins.evaluation;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.TemporaryFolder;
import org.spectralmargins.learn.ClassifierKind;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.check.Twins;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.data.PatientSplit;
import org.spectralmargins.learn.pixels.PixelData;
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
    Examiner examiner) {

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
    Map<Split, List<Fold>> results = new LinkedHashMap<>();
    if (kind instanceof PixelKind pixels) {
      Training run = runs.apply(new PatientSplit(dataset, Set.of()), label);
      results.putAll(pixelFolds(pixels, run, split, notes));
    } else if (split == Split.PIXEL) {
      throw new BadInputException(
          "\"split\" cannot be pixel for %s, which classifies patches.".formatted(kind.key()));
    } else {
      results.put(
          split,
          holdouts(dataset, split).stream().map(each -> patchFold(kind, each, classes)).toList());
    }
    return results.entrySet().stream()
        .map(
            e ->
                new Evaluation(
                    kind.key(), e.getKey(), classes, e.getValue(), dataset.isSimulated(), notes))
        .toList();
  }

  private Map<Split, List<Fold>> pixelFolds(
      PixelKind kind, Training run, Split split, List<String> notes) {
    Dataset dataset = run.split().dataset();
    List<Holdout> holdouts = List.of();
    try {
      holdouts = holdouts(dataset, split);
    } catch (BadInputException impossible) {
      if (split != Split.PIXEL) {
        throw impossible;
      }
      notes.add(
          "There are no figures by patient to set beside the pixel split. "
              + impossible.getMessage());
    }
    PixelData data = PixelData.read(dataset, kind.options(), seed, run.progress());
    notes.addAll(data.notes());
    PixelFolds validation = new PixelFolds(kind, data, run, examiner);
    Map<Split, List<Fold>> results = new LinkedHashMap<>();
    if (split == Split.PIXEL) {
      results.put(split, validation.byPixel(folds.orElse(PixelFolds.PUBLISHED_DRAWS)));
    }
    if (!holdouts.isEmpty()) {
      results.put(split == Split.PIXEL ? Split.PATIENT : split, validation.byPatient(holdouts));
    }
    return results;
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
