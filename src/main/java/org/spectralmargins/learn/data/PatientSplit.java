package org.spectralmargins.learn.data;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.spectralmargins.image.BadInputException;

/**
 * The slides to learn from, and the patients among them who are held out for validation.
 *
 * @param dataset without the slides that are reserved for testing
 * @param heldOut empty where there are too few patients to spare any
 */
public record PatientSplit(Dataset dataset, Set<String> heldOut) {
  private static final int LEAST_PATIENTS = 3;
  private static final double VALIDATION_SHARE = 0.2;

  /** Follows the dataset's own split, or else draws a fifth of the patients. */
  public static PatientSplit of(Dataset all, long seed) {
    requireOneRoleEach(all);
    Dataset dataset = all.unreserved();
    Set<String> given =
        new TreeSet<>(dataset.only(slide -> slide.role() == Slide.Role.VALIDATION).patients());
    boolean draws = given.isEmpty() && dataset.patients().size() >= LEAST_PATIENTS;
    PatientSplit split = new PatientSplit(dataset, draws ? draw(dataset, seed) : given);
    if (!split.trainsOnEveryClass()) {
      throw new BadInputException(
          all.source() + " has a class that is found only on its validation slides.");
    }
    return split;
  }

  /** Whether the dataset itself names those held out, who then stay out of training for good. */
  public boolean isGiven() {
    return dataset.slides().stream().anyMatch(slide -> slide.role() == Slide.Role.VALIDATION);
  }

  /** Those whom a finished model may have learned from. */
  public List<String> learnablePatients() {
    return dataset.only(slide -> slide.role() != Slide.Role.VALIDATION).patients();
  }

  public List<String> trainingPatients() {
    return dataset.patients().stream().filter(patient -> !heldOut.contains(patient)).toList();
  }

  /**
   * Takes patients until they make up the share and show every class, as far as training allows.
   */
  private static Set<String> draw(Dataset dataset, long seed) {
    List<String> patients = new ArrayList<>(dataset.patients());
    Collections.shuffle(patients, new Random(seed));
    long wanted = Math.max(1, Math.round(VALIDATION_SHARE * patients.size()));
    Set<String> heldOut = new TreeSet<>();
    for (boolean forClasses : new boolean[] {true, false}) {
      for (String patient : patients) {
        Set<String> more = new TreeSet<>(heldOut);
        more.add(patient);
        boolean helps =
            forClasses
                ? classCount(dataset, more) > classCount(dataset, heldOut)
                : heldOut.size() < wanted;
        if (helps && new PatientSplit(dataset, more).trainsOnEveryClass()) {
          heldOut = more;
        }
      }
    }
    return classCount(dataset, heldOut) < 2 ? Set.of() : heldOut;
  }

  private boolean trainsOnEveryClass() {
    return classCount(dataset, trainingPatients()) == dataset.classes().size();
  }

  private static int classCount(Dataset dataset, Collection<String> patients) {
    return dataset.only(slide -> patients.contains(slide.patient())).classes().size();
  }

  /** Refuses a patient whose slides are in different splits. */
  public static void requireOneRoleEach(Dataset dataset) {
    Map<String, Slide.Role> roles = new HashMap<>();
    for (Slide slide : dataset.slides()) {
      Slide.Role role = slide.role() == Slide.Role.ANY ? Slide.Role.TRAIN : slide.role();
      if (roles.computeIfAbsent(slide.patient(), patient -> role) != role) {
        throw new BadInputException(
            "%s puts the patient %s in two splits; all slides of a patient belong in one."
                .formatted(dataset.source(), slide.patient()));
      }
    }
  }
}
