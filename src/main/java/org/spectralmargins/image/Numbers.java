package org.spectralmargins.image;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.regex.Pattern;

/** Numbers as text, the same in every locale. */
public final class Numbers {
  private static final int DIGITS = 10;

  private static final Pattern PLAIN =
      Pattern.compile("[-+]?(\\d+([.,]\\d*)?|[.,]\\d+)([eE][-+]?\\d+)?");

  private Numbers() {}

  /** Up to ten significant digits, without trailing zeros. */
  public static String format(double value) {
    return format(value, DIGITS);
  }

  public static String format(double value, int digits) {
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(digits));
    BigDecimal shortest = rounded.stripTrailingZeros();
    return Math.abs(value) < 1e15 && Math.abs(value) > 1e-7
        ? shortest.toPlainString()
        : shortest.toString();
  }

  /** The number that {@link #format(double)} writes, without the traces that arithmetic leaves. */
  public static double round(double value) {
    return round(value, DIGITS);
  }

  /** To so many significant digits. */
  public static double round(double value, int digits) {
    return Double.parseDouble(format(value, digits));
  }

  /** A plain number with a decimal point or comma; NaN for any other text. */
  public static double parse(String text) {
    String plain = text.strip().replace('\u2212', '-');
    return PLAIN.matcher(plain).matches()
        ? Double.parseDouble(plain.replace(',', '.'))
        : Double.NaN;
  }
}
