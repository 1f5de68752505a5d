package org.spectralmargins.image;

import java.awt.Color;
import java.util.List;

/** Okabe and Ito's colours, which people with any common colour blindness can tell apart. */
public final class Palette {
  public static final Color BLUE = new Color(0x0072B2);
  public static final Color VERMILION = new Color(0xD55E00);
  public static final Color GREEN = new Color(0x009E73);
  public static final Color ORANGE = new Color(0xE69F00);
  public static final Color SKY = new Color(0x56B4E9);
  public static final Color PURPLE = new Color(0xCC79A7);
  public static final Color YELLOW = new Color(0xF0E442);

  private static final List<Color> SERIES =
      List.of(BLUE, VERMILION, GREEN, ORANGE, SKY, PURPLE, Color.BLACK);

  private Palette() {}

  /** The colour of a curve or class, by its place. */
  public static Color series(int index) {
    return SERIES.get(index % SERIES.size());
  }

  /** The colour of a model's class, by its place. No two of the first few dozen are alike. */
  public static Color ofClass(int index) {
    return index < SERIES.size() - 1
        ? series(index)
        : Color.getHSBColor(index * 0.618034f, 0.75f, index % 2 == 0 ? 0.9f : 0.6f);
  }

  /** As HTML writes it, such as "#0072b2". */
  public static String hex(Color color) {
    return "#%06x".formatted(color.getRGB() & 0xffffff);
  }
}
