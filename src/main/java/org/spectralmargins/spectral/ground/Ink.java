package org.spectralmargins.spectral.ground;

import java.util.Locale;

/** The colours in which pathologists ink a cut surface, or draw on a slide. */
public enum Ink {
  BLUE,
  RED,
  ORANGE,
  YELLOW,
  GREEN,
  BLACK;

  /** A trace of green in a cell of pink tissue looks bluer than the ink itself. */
  private static final double TRACE_CHROMA = 0.8;

  static Ink of(Shade shade) {
    double hue = shade.hue();
    if (hue >= 268 || hue <= (shade.chroma() < TRACE_CHROMA ? 25 : 10)) {
      return GREEN;
    }
    return hue < 130 ? BLUE : hue < 206 ? RED : hue < 228 ? ORANGE : YELLOW;
  }

  /** Such as "green ink". */
  public String text() {
    return name().toLowerCase(Locale.ROOT) + " ink";
  }
}
