package org.spectralmargins.spectral.ground;

import org.apache.commons.math3.util.FastMath;

/**
 * The colour of a cell as absorbance, in which a shadow changes the depth alone.
 *
 * @param depth the mean over red, green and blue
 * @param chroma how far the three lie apart
 * @param hue in degrees: 0 absorbs red and looks cyan, 120 looks magenta and 240 yellow
 */
record Shade(double depth, double chroma, double hue) {
  /** Less light than this is a field stop, a dropped tile or thick ink. */
  static final float OPAQUE = 0.02f;

  /** Glass is brighter and greyer than this, beside its own typical colour. */
  private static final float DARKEST_GLASS = 0.85f;

  private static final float MOST_TINT = 0.1f;

  /** What has no colour at all may be darker still. */
  private static final float DARKEST_GREY_GLASS = 0.7f;

  private static final float MOST_GREY_TINT = 0.02f;
  private static final double STRONG_CHROMA = 0.3;

  static Shade of(float[][] rgb, int cell) {
    double red = -Math.log(Math.max(OPAQUE, rgb[0][cell]));
    double green = -Math.log(Math.max(OPAQUE, rgb[1][cell]));
    double blue = -Math.log(Math.max(OPAQUE, rgb[2][cell]));
    double x = red - (green + blue) / 2;
    double y = Math.sqrt(0.75) * (green - blue);
    return new Shade(
        (red + green + blue) / 3,
        Math.sqrt(x * x + y * y),
        (Math.toDegrees(FastMath.atan2(y, x)) + 360) % 360);
  }

  /** Whether a cell is darker or more colourful than glass. False for NaN. */
  static boolean isColoured(float[][] rgb, int cell) {
    float darkest = darkest(rgb, cell);
    float tint = Math.min(1, brightest(rgb, cell)) - darkest;
    return tint > MOST_TINT
        || darkest < (tint > MOST_GREY_TINT ? DARKEST_GLASS : DARKEST_GREY_GLASS);
  }

  static float darkest(float[][] rgb, int cell) {
    return Math.min(rgb[0][cell], Math.min(rgb[1][cell], rgb[2][cell]));
  }

  static float brightest(float[][] rgb, int cell) {
    return Math.max(rgb[0][cell], Math.max(rgb[1][cell], rgb[2][cell]));
  }

  boolean isGrey() {
    return chroma < 0.05 + 0.07 * depth;
  }

  boolean isStrong() {
    return chroma >= STRONG_CHROMA;
  }

  /** From hematoxylin through eosin to blood. */
  boolean isHAndE() {
    return !isGrey() && hue >= 50 && hue <= 190;
  }

  /** So far from any stain that even a trace of it, mixed with tissue, is ink. */
  boolean isTeal() {
    return chroma >= STRONG_CHROMA / 2 && (hue < 25 || hue > 330);
  }
}
