package org.spectralmargins.augment;

import java.util.Locale;

/** How far the operations may go. Each {@link Operation} lists its ranges. */
public enum Preset {
  /** About what another stain, lamp or camera does to a slide. */
  DEFAULT,
  /** The ranges of the thyroid study, in which a patch may turn all white or all grey. */
  PUBLISHED,
  /** No operation is drawn. */
  NONE;

  /** The preset of "default", "published" or "none". */
  public static Preset named(String key) {
    return valueOf(key.toUpperCase(Locale.ROOT));
  }
}
