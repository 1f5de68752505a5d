package org.spectralmargins.cli;

import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.spectralmargins.commands.Catalog;
import org.spectralmargins.commands.api.CommandSpec;
import org.spectralmargins.commands.api.Frontend;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Failure;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.WorkFailedException;

/**
 * Runs one command from its arguments. The summary goes to {@code out}, all else to {@code err}.
 */
public record CommandLine(PrintStream out, PrintStream err, Frontend frontend) {
  private static final int SUCCESS = 0;
  private static final int FAILED = 1;
  private static final int BAD_INPUT = 2;
  private static final Set<String> HELP = Set.of("--help", "-h");

  public CommandLine(PrintStream out, PrintStream err, Progress progress) {
    this(out, err, () -> progress);
  }

  /** Returns the exit status. */
  public int run(List<String> arguments) {
    if (arguments.isEmpty()) {
      err.print(Usage.overview());
      return BAD_INPUT;
    }
    try {
      List<String> rest = arguments.subList(1, arguments.size());
      Optional<String> help = help(arguments.get(0), rest);
      help.ifPresent(out::print);
      int status = help.isPresent() ? SUCCESS : execute(Catalog.named(arguments.get(0)), rest);
      if (out.checkError()) {
        throw new WorkFailedException("The result could not be written to standard output.");
      }
      return status;
    } catch (RuntimeException | Error e) {
      // Once Java is shutting down, libraries fail in ways of their own.
      boolean isStopped =
          frontend.progress() instanceof ConsoleProgress console && console.isCancelled();
      Failure failure = Failure.of(isStopped ? new CancellationException() : e);
      err.println("margins: " + failure.message());
      failure.defect().ifPresent(defect -> defect.printStackTrace(err));
      return failure.kind() == Failure.Kind.BAD_INPUT ? BAD_INPUT : FAILED;
    }
  }

  private static Optional<String> help(String first, List<String> rest) {
    if (first.equals("--version")) {
      return Optional.of(
          "Spectral Margins " + Main.class.getPackage().getImplementationVersion() + "\n");
    }
    if (first.equals("--reference")) {
      return Optional.of(Usage.referencePage());
    }
    if (HELP.contains(first) || first.equals("help")) {
      return Optional.of(rest.isEmpty() ? Usage.overview() : Usage.of(Catalog.named(rest.get(0))));
    }
    return rest.stream()
        .filter(HELP::contains)
        .findAny()
        .map(flag -> Usage.of(Catalog.named(first)));
  }

  private int execute(CommandSpec command, List<String> keys) {
    Results results = command.run(parse(keys), frontend);
    results.notes().forEach(note -> err.println("Note: " + note));
    out.print(results.summary().toCsv());
    return results.complete() ? SUCCESS : FAILED;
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
