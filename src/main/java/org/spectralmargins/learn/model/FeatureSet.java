package org.spectralmargins.learn.model;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What a classifier of pixels is told about each. All but {@link #BANDS} need a Mueller image. */
public enum FeatureSet {
  /** The elements and maps that stay as they are when the specimen is turned or mirrored. */
  INVARIANT,
  /** m00 relative to the specimen's median, and m11, m22 and m33 divided by m00. */
  DIAGONAL,
  /** The same for all elements. */
  ALL,
  /** Lu and Chipman's retardance, and the three smallest eigenvalues of the coherency matrix. */
  DERIVED,
  /** Elements and maps that the user has named. */
  CHOSEN,
  /** The bands of a cube, or the channels of any other image. */
  BANDS;

  /** The set that a user's word stands for. */
  public static Optional<FeatureSet> named(String word) {
    return Arrays.stream(values())
        .filter(set -> set != CHOSEN && set.key().equals(word))
        .findFirst();
  }

  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean isMueller() {
    return this != BANDS;
  }
}
