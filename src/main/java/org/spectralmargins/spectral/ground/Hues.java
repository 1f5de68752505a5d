package org.spectralmargins.spectral.ground;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The colours that tissue may have besides those of H&amp;E. Any other is a mark.
 *
 * @param faint a bit for each 15 degrees of {@link Shade#hue()}, and after them one for grey
 * @param strong the same for strong colours
 * @param blank whether it may be as pale as glass, like fat or a lumen
 */
public record Hues(int faint, int strong, boolean blank) {
  private static final Hues ANY = new Hues(-1, -1, true);
  private static final Hues NO_OTHER = new Hues(0, 0, true);
  private static final int SECTORS = 24;
  private static final double LEAST_SHARE = 0.004;
  private static final double LEAST_BLANK_SHARE = 0.01;
  private static final double LEAST_GREY_SHARE = 0.05;

  /** With so much of H&amp;E's magenta, a slide is taken to have that stain. */
  private static final double LEAST_MAGENTA_SHARE = 0.1;

  /** Those that some cells of tissue have, each with the hues next to it. */
  public static Hues of(float[][] rgb) {
    List<Shade> shades = coloured(rgb);
    int[][] counts = new int[2][SECTORS + 1];
    shades.forEach(shade -> counts[shade.isStrong() ? 1 : 0][sector(shade)]++);
    int[] bits = new int[2];
    for (int strength = 0; strength < 2; strength++) {
      for (int sector = 0; sector < SECTORS; sector++) {
        if (counts[strength][sector] > LEAST_SHARE * shades.size()) {
          for (int near = sector - 1; near <= sector + 1; near++) {
            bits[strength] |= 1 << Math.floorMod(near, SECTORS);
          }
        }
      }
    }
    int grey = counts[0][SECTORS] > LEAST_GREY_SHARE * shades.size() ? 1 << SECTORS : 0;
    return new Hues(
        bits[0] | bits[1] | grey,
        bits[1] | grey,
        shades.size() < (1 - LEAST_BLANK_SHARE) * rgb[0].length);
  }

  /** Where nothing is known of the tissue: no others on an H&amp;E slide, and any elsewhere. */
  static Hues guessedFrom(float[][] rgb) {
    List<Shade> shades = coloured(rgb).stream().filter(shade -> !shade.isGrey()).toList();
    long magenta = shades.stream().filter(shade -> Math.abs(shade.hue() - 130) < 40).count();
    return magenta > LEAST_MAGENTA_SHARE * shades.size() ? NO_OTHER : ANY;
  }

  /** Whether it was seen in tissue, even if that is a colour of H&amp;E. */
  boolean has(Shade shade) {
    return (((shade.isStrong() ? strong : faint) >> sector(shade)) & 1) == 1;
  }

  private static List<Shade> coloured(float[][] rgb) {
    return IntStream.range(0, rgb[0].length)
        .filter(cell -> Shade.isColoured(rgb, cell))
        .mapToObj(cell -> Shade.of(rgb, cell))
        .toList();
  }

  private static int sector(Shade shade) {
    return shade.isGrey() ? SECTORS : (int) (shade.hue() * SECTORS / 360) % SECTORS;
  }
}
