package org.spectralmargins.learn.sample;

import java.util.List;
import java.util.stream.IntStream;
import org.spectralmargins.image.Region;

/**
 * A square of a slide's grid that holds labels. Tiles are the unit of reading, and of validation
 * where there are too few patients.
 *
 * @param counts the places of each class
 */
public record LabelledTile(LabelledSlide source, Region bounds, int[] counts) {
  public String patient() {
    return source.slide().patient();
  }

  /** The classes that it shows. */
  public List<Integer> classes() {
    return IntStream.range(0, counts.length).filter(label -> counts[label] > 0).boxed().toList();
  }

  /** Row by row; {@link LabelledSlide#UNLABELLED} where a place has no class. */
  public int[] labels() {
    return source.labels(bounds);
  }
}
