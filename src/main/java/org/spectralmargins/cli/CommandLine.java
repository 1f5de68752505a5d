package org.spectralmargins.cli;

import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.spectralmargins.commands.Catalog;
import org.spectralmargins.commands.api.CommandSpec;
import org.spectralmargins.commands.api.Failure;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Progress;

/**
 * Runs one command from its arguments. The summary goes to {@code out}, all else to {@code err}.
 */
public record CommandLine(PrintStream out, PrintStream err, Progress progress) {
  private static final int SUCCESS = 0;
  private static final int FAILED = 1;
  private static final int BAD_INPUT = 2;
  private static final Set<String> HELP = Set.of("--help", "-h");

  /** Returns the exit status. */
  public int run(List<String> arguments) {
    if (arguments.isEmpty()) {
      err.print(Usage.overview());
      return BAD_INPUT;
    }
    try {
      out.print(answer(arguments.get(0), arguments.subList(1, arguments.size())));
      return SUCCESS;
    } catch (RuntimeException | Error e) {
      Failure failure = Failure.of(e);
      err.println("margins: " + failure.message());
      failure.defect().ifPresent(defect -> defect.printStackTrace(err));
      return failure.kind() == Failure.Kind.BAD_INPUT ? BAD_INPUT : FAILED;
    }
  }

  private String answer(String first, List<String> rest) {
    if (first.equals("--version")) {
      return "Spectral Margins " + Main.class.getPackage().getImplementationVersion() + "\n";
    }
    if (first.equals("--reference")) {
      return Usage.referencePage();
    }
    if (HELP.contains(first) || first.equals("help")) {
      return rest.isEmpty() ? Usage.overview() : Usage.of(Catalog.named(rest.get(0)));
    }
    CommandSpec command = Catalog.named(first);
    if (rest.stream().anyMatch(HELP::contains)) {
      return Usage.of(command);
    }
    Results results = command.run(parse(rest), () -> progress);
    results.notes().forEach(note -> err.println("Note: " + note));
    return results.summary().toCsv();
  }

  private static Map<String, String> parse(List<String> arguments) {
    Map<String, String> values = new LinkedHashMap<>();
    Deque<String> left = new ArrayDeque<>(arguments);
    while (!left.isEmpty()) {
      String flag = left.remove();
      if (!flag.startsWith("--")) {
        throw new BadInputException(
            "\"%s\" has no key; write each value as --key value.".formatted(flag));
      }
      String[] pair = flag.substring(2).split("=", 2);
      if (pair.length == 1 && (left.isEmpty() || left.element().startsWith("--"))) {
        throw new BadInputException(flag + " needs a value; a switch takes true or false.");
      }
      if (values.put(pair[0], pair.length == 2 ? pair[1] : left.remove()) != null) {
        throw new BadInputException("--" + pair[0] + " is given twice.");
      }
    }
    return values;
  }
}
