package org.spectralmargins.report.polarimetry;

/**
 * Colours for the values from {@code low} to {@code high}. Those beyond get colours that no scale
 * contains, so that no clipping goes unseen.
 *
 * @param stops evenly spaced colours as 0xRRGGBB
 */
public record ColorScale(double low, double high, String unit, int[] stops) {
  /** A grey that only the scale of intensity contains. */
  static final int UNDEFINED = 0x808080;

  static final int OVER = 0xff00ff;
  static final int UNDER = 0x00ffff;

  /** The share of the range by which rounding may pass an end. */
  private static final double SLACK = 1e-3;

  private static final int[] GREYS = {0x000000, 0xffffff};

  /** Points on viridis, by van der Walt and Smith (CC0). */
  private static final int[] VIRIDIS = {
    0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725
  };

  private static final int[] BLUE_TO_RED = {0x08386b, 0x4a9bcf, 0xf7f7f7, 0xe2804f, 0x7a1a0c};

  /** Hues of about equal lightness, which end as they begin. */
  private static final int[] WHEEL = {
    0xf0708a, 0xd4923a, 0x86b23e, 0x20bba6, 0x44a8ee, 0xbc84e8, 0xf0708a
  };

  static ColorScale intensity(double high) {
    return new ColorScale(0, high, "", GREYS);
  }

  public static ColorScale sequential(double low, double high, String unit) {
    return new ColorScale(low, high, unit, VIRIDIS);
  }

  static ColorScale signed(double limit, String unit) {
    return new ColorScale(-limit, limit, unit, BLUE_TO_RED);
  }

  public static ColorScale azimuth(String unit) {
    return new ColorScale(0, 180, unit, WHEEL);
  }

  ColorScale upTo(double top) {
    return new ColorScale(low, top, unit, stops);
  }

  /** Whether a value lies beyond its ends. */
  public boolean lacks(double value) {
    return Math.abs((value - low) / (high - low) - 0.5) > 0.5 + SLACK;
  }

  public int rgb(double value) {
    if (Double.isNaN(value)) {
      return UNDEFINED;
    }
    if (lacks(value)) {
      return value > high ? OVER : UNDER;
    }
    double position = Math.max(0, Math.min(1, (value - low) / (high - low))) * (stops.length - 1);
    int below = Math.min((int) position, stops.length - 2);
    int rgb = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      int from = (stops[below] >> shift) & 0xff;
      int to = (stops[below + 1] >> shift) & 0xff;
      rgb |= (int) Math.round(from + (to - from) * (position - below)) << shift;
    }
    return rgb;
  }

  /** The value at a share of the way from the low end to the high. */
  public double at(double share) {
    return low + share * (high - low);
  }
}
