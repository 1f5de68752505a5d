package org.spectralmargins.learn.data;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.io.labels.OutlineLabels;

/**
 * Labelled slides.
 *
 * @param source what messages call it
 */
public record Dataset(String source, List<Slide> slides) {
  public List<String> classes() {
    return ClassNames.distinct(slides.stream().flatMap(Slide::classes));
  }

  public List<String> patients() {
    return slides.stream().map(Slide::patient).distinct().toList();
  }

  public boolean isSimulated() {
    return slides.stream().anyMatch(slide -> slide.image().metadata().isSimulated());
  }

  /** The slides that are reserved for testing. */
  public Dataset reserved() {
    return only(slide -> slide.role() == Slide.Role.TEST);
  }

  /** The slides that may be learned from. */
  public Dataset unreserved() {
    return only(slide -> slide.role() != Slide.Role.TEST);
  }

  /** With what is derived from a class, such as "Tumor: Invasive", counted as that class. */
  public Dataset countingAs(@Nullable String general) {
    return new Dataset(
        source,
        slides.stream()
            .map(
                slide ->
                    general != null
                            && slide.labels() instanceof OutlineLabels drawn
                            && drawn.classes().stream().anyMatch(name -> name.contains(":"))
                        ? new Slide(
                            slide.image(),
                            drawn.mergedInto(general),
                            slide.patient(),
                            slide.otherTissue(),
                            slide.role())
                        : slide)
            .toList());
  }

  public Dataset only(Predicate<Slide> test) {
    return new Dataset(source, slides.stream().filter(test).toList());
  }

  /**
   * The place of the positive class among {@link #classes()}, of which there must be two or more.
   *
   * @param positive as the user spelled it. It is never guessed.
   */
  public int requirePositive(@Nullable String positive) {
    List<String> classes = classes();
    if (classes.size() < 2) {
      throw new BadInputException(
          "%s has %s to train on, and a classifier needs two or more."
              .formatted(
                  source,
                  classes.isEmpty() ? "no class" : "only one class (" + classes.get(0) + ")"));
    }
    int index = positive == null ? -1 : ClassNames.indexOf(classes, positive);
    if (index < 0) {
      throw new BadInputException(
          "Set \"positive\" to the class to outline: %s has %s%s."
              .formatted(
                  source,
                  String.join(", ", classes),
                  positive == null ? "" : ", but no \"" + positive + "\""));
    }
    return index;
  }
}
