package org.spectralmargins.commands.polarimetry;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.io.Limits;

/** The angles at which a polarimeter's two mounts stood, one of each for every exposure. */
record Readings(double[] generatorDeg, double[] analyzerDeg) {
  private static final String NUMBER = "(-?\\d+(?:\\.\\d+)?)";
  private static final Pattern RANGE =
      Pattern.compile("%s *(?:-|\u2013|to) *%<s *: *%<s".formatted(NUMBER));

  /**
   * Pairs two lists: one by one if they are as long as each other and as the exposures, and else
   * every angle of the generator with the analyser's first, then with its next.
   *
   * @param exposures of all wavelengths together
   */
  static Readings of(double[] generator, double[] analyzer, int exposures) {
    int pairs = generator.length * analyzer.length;
    if (generator.length == analyzer.length && exposures != pairs) {
      return new Readings(generator, analyzer);
    }
    return new Readings(
        IntStream.range(0, pairs).mapToDouble(k -> generator[k % generator.length]).toArray(),
        IntStream.range(0, pairs).mapToDouble(k -> analyzer[k / generator.length]).toArray());
  }

  int count() {
    return generatorDeg.length;
  }

  /** The value of a key: numbers, or a range with its step. None for no text. */
  static double[] parse(String key, @Nullable String text) {
    if (text == null) {
      return new double[0];
    }
    Matcher range = RANGE.matcher(text);
    double[] values =
        range.matches()
            ? stepped(
                Numbers.parse(range.group(1)),
                Numbers.parse(range.group(2)),
                Numbers.parse(range.group(3)))
            : words(text).mapToDouble(Numbers::parse).toArray();
    if (values.length == 0 || !Arrays.stream(values).allMatch(Double::isFinite)) {
      throw new BadInputException(
          "\"%s\" takes degrees, such as \"0 30 60\", or a range with its step, such as 0-175:5, not \"%s\"."
              .formatted(key, text));
    }
    return values;
  }

  /** A comma is a decimal mark in "22,5 45" and in "87,5", and else stands between numbers. */
  private static Stream<String> words(String text) {
    String plain = text.replaceAll("[\u00b0\u00a0]", " ").strip();
    boolean hasDecimalCommas = plain.matches("(?s).*[\\s;].*|-?\\d+,\\d");
    return Stream.of(plain.split(hasDecimalCommas ? "[\\s;]*(,\\s|[\\s;])[\\s;]*" : ","));
  }

  private static double[] stepped(double from, double to, double step) {
    double steps = Math.abs((to - from) / step);
    boolean isWhole = steps <= Limits.BANDS && Math.abs(steps - Math.rint(steps)) < 1e-6;
    return IntStream.range(0, isWhole ? (int) Math.rint(steps) + 1 : 0)
        .mapToDouble(i -> from + i * Math.copySign(step, to - from))
        .toArray();
  }
}
