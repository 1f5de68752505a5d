package org.spectralmargins.imagej;

import ij.IJ;
import ij.plugin.frame.Recorder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.spectralmargins.image.BadInputException;

/**
 * The option string of a macro call. ImageJ's own parser would take {@code band_min=5} for the key
 * {@code min}, and overlook a misspelt key.
 */
final class MacroOptions {
  /** A bracket closes a value only before the next key, so that paths may hold brackets. */
  private static final Pattern OPTION =
      Pattern.compile(
          "\\G\\s*([\\w-]+)(?:=(?:\\[(.*?)](?=\\s*$|(?:\\s+[\\w-]+)+(?:=|\\s*$))|'([^']*)'(?!\\S)|(\\S*)))?(?!\\S)",
          Pattern.DOTALL);

  private MacroOptions() {}

  /** A key without a value is a ticked box, as elsewhere in ImageJ. */
  static Map<String, String> parse(String options) {
    Map<String, String> values = new LinkedHashMap<>();
    Matcher option = OPTION.matcher(options);
    int end = 0;
    while (option.find()) {
      String value =
          IntStream.of(2, 3, 4)
              .mapToObj(option::group)
              .filter(Objects::nonNull)
              .findFirst()
              .orElse("true");
      if (values.put(option.group(1), value) != null) {
        throw new BadInputException("\"" + option.group(1) + "\" is given twice.");
      }
      end = option.end();
    }
    if (!options.substring(end).isBlank()) {
      throw new BadInputException(
          "\"%s\" is not key=value; put a value with spaces in [square brackets]."
              .formatted(options.substring(end).strip()));
    }
    return values;
  }

  static void record(Map<String, String> values) {
    if (!IJ.recording()) {
      return;
    }
    // With no options at all, the recorded call would open the dialog again.
    Recorder.recordOption(" ");
    values.forEach(
        (key, value) -> {
          if (!value.isBlank()) {
            Recorder.recordOption(key, escape(value));
          }
        });
  }

  /** The value as it stands in a string literal. The recorder adds brackets if it has a space. */
  private static String escape(String value) {
    StringBuilder text = new StringBuilder();
    Recorder.fixString(value)
        .chars()
        .forEach(c -> text.append(c < 128 ? Character.toString(c) : "\\u%04x".formatted(c)));
    return value.matches("[\\['][^ ]*") ? "[" + text + "]" : text.toString();
  }
}
