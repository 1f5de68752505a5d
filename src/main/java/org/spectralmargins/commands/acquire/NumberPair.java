package org.spectralmargins.commands.acquire;

import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.spectralmargins.image.BadInputException;

/** The value of a key that holds two numbers, such as a place or two limits. */
final class NumberPair {
  private static final String NUMBER = "([+-]?\\d{1,9}(?:\\.\\d+)?)";
  private static final Pattern PAIR = Pattern.compile(NUMBER + "\\s*:\\s*" + NUMBER);

  private NumberPair() {}

  static <T> T parse(String key, String text, BiFunction<Double, Double, T> maker) {
    Matcher pair = PAIR.matcher(text);
    if (!pair.matches()) {
      throw new BadInputException(
          "\"%s\" takes two numbers such as -500:1200.5, not \"%s\".".formatted(key, text));
    }
    return maker.apply(Double.valueOf(pair.group(1)), Double.valueOf(pair.group(2)));
  }
}
