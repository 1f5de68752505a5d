package org.spectralmargins.io;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.spectralmargins.image.Channel;

/** Lengths and wavelengths as files spell them. */
public final class Units {
  private static final Pattern WAVELENGTH =
      Pattern.compile(
          "(?iu)(?<![\\d.,])(\\d+(?:[.,]\\d+)?)["
              + " _]?(nm|nanomet(?:er|re)s?|micromet(?:er|re)s)(?![a-z])");

  private Units() {}

  /** The micrometres in a unit of length; NaN for anything else, such as "pixel". */
  public static double micrometres(String unit) {
    return switch (unit.strip().toLowerCase(Locale.ROOT).replaceFirst("(er|re)s?$", "er")) {
      case "angstrom", "angstroms" -> 1e-4;
      case "nm", "nanometer" -> 1e-3;
      case "um", "\u00b5m", "\u03bcm", "\\u00b5m", "micron", "microns", "micrometer" -> 1;
      case "mm", "millimeter" -> 1e3;
      case "cm", "centimeter" -> 1e4;
      case "m", "meter" -> 1e6;
      default -> Double.NaN;
    };
  }

  /** The side of a square pixel. It is NaN for oblong pixels, which no single length describes. */
  public static double pixelSizeUm(double width, double height, String unit) {
    boolean square = width > 0 && Math.abs(height / width - 1) < 0.01;
    return square ? width * micrometres(unit) : Double.NaN;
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
