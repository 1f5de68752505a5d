package org.spectralmargins.margin;

import org.spectralmargins.image.Cube;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.io.labels.Labels;

/** The margin of one image, whether a model found it or a person drew it. */
public sealed interface Assessment permits Detection, Measurement {
  Cube image();

  /** The class whose margin it is. */
  String positive();

  Margin margin();

  /** A colour picture with one pixel for each cell of the maps. */
  Cube overview();

  /** The image's pixels in the side of such a cell. */
  double cellPx();

  /** Whether it shows a surface, and not a section. */
  boolean isMueller();

  default Extent extent() {
    return Extent.of(image());
  }

  /** The margin alone, as labels. */
  default Labels labels() {
    return margin().labels("the margin of " + image().name(), extent());
  }
}
