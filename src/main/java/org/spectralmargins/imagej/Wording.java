package org.spectralmargins.imagej;

import java.util.Locale;
import java.util.regex.Pattern;
import org.spectralmargins.commands.api.CommandSpec;
import org.spectralmargins.commands.api.Help;
import org.spectralmargins.commands.api.Option;

/** Help and messages as a dialog gives them: in lines, and with labels where they name keys. */
final class Wording {
  private static final int LINE = 80;
  private static final Pattern IN_FIJI = Pattern.compile("In Fiji,? (\\w)");

  private Wording() {}

  static String wrap(String text) {
    return Help.wrap(text, LINE);
  }

  static String inDialog(String text, CommandSpec command) {
    String plain =
        IN_FIJI
            .matcher(
                text.replace("Optional in Fiji", "Optional").replaceAll("(?:,| ) ?in Fiji,", ""))
            .replaceAll(start -> start.group(1).toUpperCase(Locale.ROOT));
    for (Option option : command.options()) {
      plain = plain.replace('"' + option.key() + '"', '"' + option.label() + '"');
    }
    return plain;
  }
}
