package org.spectralmargins.io;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Numbers;

/** Lengths and wavelengths as files spell them. */
public final class Units {
  private static final Pattern WAVELENGTH =
      Pattern.compile(
          "(?iu)(?<![\\d.,])(\\d+(?:[.,]\\d+)?)["
              + " _]?(nm|nanomet(?:er|re)s?|micromet(?:er|re)s)(?![a-z])");

  /** The resolutions of screens and printers, in dots an inch. */
  private static final int[] PRINTED = {
    72, 75, 96, 110, 120, 144, 150, 180, 220, 240, 300, 350, 600, 1200
  };

  /** In inches or centimetres, a coarser pixel is a printer's even at an unusual resolution. */
  private static final double COARSEST_UM = 20;

  private Units() {}

  /** The micrometres in a unit of length; NaN for anything else, such as "pixel". */
  public static double micrometres(String unit) {
    return switch (unit.strip().toLowerCase(Locale.ROOT).replaceFirst("(er|re)s?$", "er")) {
      case "angstrom", "angstroms" -> 1e-4;
      case "nm", "nanometer" -> 1e-3;
      case "um", "\u00b5m", "\u03bcm", "\\u00b5m", "micron", "microns", "micrometer" -> 1;
      case "mm", "millimeter" -> 1e3;
      case "cm", "centimeter" -> 1e4;
      case "inch", "inches", "in" -> 25_400;
      case "m", "meter" -> 1e6;
      default -> Double.NaN;
    };
  }

  /** The side of a square pixel. It is NaN for oblong pixels, which no single length describes. */
  public static double pixelSizeUm(double width, double height, String unit) {
    boolean square = width > 0 && Math.abs(height / width - 1) < 0.01;
    return square ? width * micrometres(unit) : Double.NaN;
  }

  /**
   * The same from a picture's resolution, which is mostly a screen's or a printer's, and then NaN.
   */
  public static double believedPixelSizeUm(double width, double height, String unit) {
    double size = pixelSizeUm(width, height, unit);
    boolean isPrinted =
        Arrays.stream(PRINTED)
            .anyMatch(dots -> Math.abs(size * dots / micrometres("inch") - 1) < 3e-4);
    return isPrinted || !Double.isFinite(size) || (micrometres(unit) > 1e3 && size > COARSEST_UM)
        ? Double.NaN
        : Numbers.round(size);
  }

  /** A channel with this name, and with the wavelength that the name states, as in "550 nm". */
  public static Channel channel(String name) {
    Matcher matcher = WAVELENGTH.matcher(name);
    if (!matcher.find()) {
      return Channel.named(name);
    }
    BigDecimal value = new BigDecimal(matcher.group(1).replace(',', '.'));
    boolean inMicrometres = micrometres(matcher.group(2)) == 1;
    return new Channel(name, value.movePointRight(inMicrometres ? 3 : 0).doubleValue(), true);
  }
}
