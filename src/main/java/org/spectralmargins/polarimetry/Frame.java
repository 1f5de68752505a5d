package org.spectralmargins.polarimetry;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Metadata;

/** The frame of the light that leaves a specimen, as a Mueller image states it. */
public enum Frame {
  /** As A and W give it. In backscatter, a mirror may then read as diag(1, 1, -1, -1). */
  AS_MEASURED,
  /** With U and V reversed, so that a mirror reads as the identity. */
  MIRROR;

  private static final String KEY = "polarimetric frame";

  public static Optional<Frame> of(Metadata image) {
    String stated = image.properties().getOrDefault(KEY, "");
    return Arrays.stream(values()).filter(frame -> frame.key().equals(stated)).findFirst();
  }

  public String key() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public Cube mark(Cube image) {
    return image.withMetadata(image.metadata().withProperty(KEY, key()));
  }

  /**
   * The matrices of one wavelength in this frame. Those in the mirror frame stay there, so one
   * choice suits a dataset of which only some images have been corrected.
   */
  public Cube adopt(Cube set) {
    if (of(set.metadata()).equals(Optional.of(MIRROR))) {
      return set;
    }
    int firstReversed = 2 * MatrixShape.of(set).columns();
    return mark(
        this == AS_MEASURED
            ? set
            : set.map(
                set.metadata().withEncoding(Encoding.FLOAT),
                (channel, samples, count) ->
                    Runs.negate(samples, channel < firstReversed ? 0 : count)));
  }
}
