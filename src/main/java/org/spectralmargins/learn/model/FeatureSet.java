package org.spectralmargins.learn.model;

import java.util.Locale;

/** What a classifier of pixels is told about each. All but {@link #BANDS} need a Mueller image. */
public enum FeatureSet {
  /** m00 relative to the specimen's median, and m11, m22 and m33 divided by m00. */
  DIAGONAL,
  /** The same for all 16 elements. */
  ALL,
  /** Lu and Chipman's retardance, and the three smallest eigenvalues of the coherency matrix. */
  DERIVED,
  /** The bands of a cube, or the channels of any other image. */
  BANDS;

  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean isMueller() {
    return this != BANDS;
  }
}
