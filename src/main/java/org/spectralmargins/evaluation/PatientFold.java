package org.spectralmargins.evaluation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.data.PatientSplit;
import org.spectralmargins.learn.data.Slide;

/** Slides to train on, and those of other patients to test on. */
record PatientFold(String name, Dataset training, Dataset test) {

  /** As the dataset's own split column says. */
  static PatientFold reserved(Dataset dataset) {
    PatientSplit.requireOneRoleEach(dataset);
    if (dataset.reserved().slides().isEmpty()) {
      throw new BadInputException(
          dataset.source() + " has no slide marked as \"test\" in a split column.");
    }
    return new PatientFold("test", dataset.unreserved(), dataset.reserved());
  }

  /** Each patient in turn, or else {@code folds} groups that share each mix of classes evenly. */
  static List<PatientFold> byPatient(Dataset dataset, OptionalInt folds, long seed) {
    List<String> patients = new ArrayList<>(dataset.patients());
    if (patients.size() < 2) {
      throw new BadInputException(
          dataset.source()
              + " has one patient, so none can be left out; only the pixel split (\"split\" set to"
              + " pixel) can score it.");
    }
    int count = Math.min(patients.size(), folds.orElse(patients.size()));
    if (count < patients.size()) {
      Collections.shuffle(patients, new Random(seed));
      patients.sort(Comparator.comparing(patient -> mixOfClasses(dataset, patient)));
    }
    List<PatientFold> made = new ArrayList<>();
    for (int fold = 0; fold < count; fold++) {
      List<String> left =
          IntStream.iterate(fold, i -> i < patients.size(), i -> i + count)
              .mapToObj(patients::get)
              .toList();
      Predicate<Slide> isLeft = slide -> left.contains(slide.patient());
      made.add(
          new PatientFold(
              String.join(" + ", left), dataset.only(isLeft.negate()), dataset.only(isLeft)));
    }
    return made;
  }

  void requireTrainable(String positive) {
    List<String> classes = training.classes();
    if (classes.size() < 2 || ClassNames.indexOf(classes, positive) < 0) {
      throw new BadInputException(
          "Without %s, %s has only %s to train on; each class needs two patients or more."
              .formatted(
                  String.join(", ", test.patients()),
                  training.source(),
                  classes.isEmpty() ? "unlabelled slides" : String.join(", ", classes)));
    }
  }

  private static String mixOfClasses(Dataset dataset, String patient) {
    return dataset.only(slide -> slide.patient().equals(patient)).classes().stream()
        .map(name -> name.toLowerCase(Locale.ROOT))
        .sorted()
        .collect(Collectors.joining("\n"));
  }
}
