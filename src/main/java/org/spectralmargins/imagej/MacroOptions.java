package org.spectralmargins.imagej;

import ij.IJ;
import ij.plugin.frame.Recorder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.spectralmargins.commands.api.CommandSpec;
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
    while (option.find(end) && option.start() == end) {
      int close = option.start(2) < 0 ? -1 : balanced(options, option.start(2));
      String value =
          close >= 0
              ? options.substring(option.start(2), close)
              : IntStream.of(2, 3, 4)
                  .mapToObj(option::group)
                  .filter(Objects::nonNull)
                  .findFirst()
                  .orElse("true");
      if (values.put(option.group(1), value) != null) {
        throw new BadInputException("\"" + option.group(1) + "\" is given twice.");
      }
      end = close >= 0 ? close + 1 : option.end();
    }
    if (!options.substring(end).isBlank()) {
      throw new BadInputException(
          "\"%s\" is not key=value; put a value with spaces in [square brackets]."
              .formatted(options.substring(end).strip()));
    }
    return values;
  }

  /**
   * Writes the call, with what differs from the defaults. The recorder itself neither escapes
   * options nor accepts accents in them.
   */
  static void record(CommandSpec command, Map<String, String> values) {
    if (!IJ.recording()) {
      return;
    }
    String options =
        command.options().stream()
            .filter(option -> !option.isDefault(values.getOrDefault(option.key(), "")))
            .map(option -> option.key() + "=" + bracket(values.getOrDefault(option.key(), "")))
            .collect(Collectors.joining(" "));
    Recorder.disableCommandRecording();
    // With no options at all, the recorded call would open the dialog again.
    Recorder.recordString(
        "%s(\"%s\", \"%s\");\n"
            .formatted(
                Recorder.scriptMode() ? "IJ.run" : "run",
                command.label(),
                escape(options.isEmpty() ? " " : options)));
  }

  /**
   * The bracket that pairs with the one before a value, if a space or the end follows it; or -1.
   */
  private static int balanced(String options, int start) {
    for (int i = start, depth = 1; i < options.length(); i++) {
      depth += options.charAt(i) == '[' ? 1 : options.charAt(i) == ']' ? -1 : 0;
      if (depth == 0) {
        return i + 1 == options.length()
                || options.substring(i + 1).matches("(?s)(\\s+[\\w-]+)*(=.*|\\s*)")
            ? i
            : -1;
      }
    }
    return -1;
  }

  /** Brackets that do not pair need quotes around them. */
  static String bracket(String value) {
    if (value.matches("[^\\s\\[']\\S*")) {
      return value;
    }
    return balanced(value + "]", 0) == value.length() || value.contains("'")
        ? "[" + value + "]"
        : "'" + value + "'";
  }

  /**
   * Text as it stands in a string literal, in ASCII, so that the file's encoding does not matter.
   */
  private static String escape(String text) {
    String other = Recorder.scriptMode() ? "\\u%04x" : "\" + fromCharCode(%s) + \"";
    return Recorder.fixString(text)
        .chars()
        .mapToObj(c -> c < 128 ? Character.toString(c) : other.formatted(c))
        .collect(Collectors.joining());
  }
}
