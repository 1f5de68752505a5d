package org.spectralmargins.io;

import org.spectralmargins.image.BadInputException;

/** The largest images that are opened. A header that claims more is damaged, or a mistake. */
public final class Limits {
  /** A whole glass slide at 0.1 um a pixel is 750,000 pixels long. */
  public static final int SIDE_PX = 1 << 20;

  public static final int BANDS = 1 << 14;

  private Limits() {}

  public static void requireShape(Object source, long width, long height, long bands) {
    if (Math.min(bands, Math.min(width, height)) < 1
        || Math.max(width, height) > SIDE_PX
        || bands > BANDS) {
      throw new BadInputException(
          "%s claims %s x %s pixels in %s bands; the limits are 1 to %s pixels a side and %s bands."
              .formatted(source, width, height, bands, SIDE_PX, BANDS));
    }
  }
}
