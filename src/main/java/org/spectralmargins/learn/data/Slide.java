package org.spectralmargins.learn.data;

import java.util.List;
import java.util.stream.Stream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.io.labels.Labels;

/**
 * One image of a dataset.
 *
 * @param image calibrated already, if the dataset gives references
 * @param otherTissue the class of all tissue that no label covers, or empty
 */
public record Slide(Cube image, Labels labels, String patient, String otherTissue, Role role) {
  /** What the dataset reserves a slide for. */
  public enum Role {
    ANY,
    TRAIN,
    VALIDATION,
    TEST
  }

  public Slide {
    labels = labels.on(image);
    for (String name : labels.classes()) {
      if (ClassNames.isAutomatic(name)) {
        throw new BadInputException(
            "%s has an outline with no class for a name%s; name each after its tissue, such as Tumour or Normal."
                .formatted(labels.source(), name.isEmpty() ? "" : " (\"" + name + "\")"));
      }
    }
  }

  /** A slide whose patient is not known, which is therefore named after the image. */
  public static Slide of(Cube image, Labels labels) {
    return new Slide(image, labels, image.metadata().stem(), "", Role.ANY);
  }

  /** The place of each of its {@link #classes()} among a longer list; -1 where it is missing. */
  public int[] placesAmong(List<String> all) {
    return classes().mapToInt(name -> ClassNames.nearest(all, name)).toArray();
  }

  public Stream<String> classes() {
    return Stream.concat(
        labels.classes().stream(), Stream.of(otherTissue).filter(name -> !name.isEmpty()));
  }
}
