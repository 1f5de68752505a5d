package org.spectralmargins.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.spectralmargins.cli.CommandLine;
import org.spectralmargins.image.Progress;

/** One run of the command line in this JVM, as a user would see it. */
public record Cli(int status, String out, String err) {
  public static Cli run(Object... arguments) {
    return run(Progress.NONE, Arrays.stream(arguments).map(Object::toString).toList());
  }

  public static Cli run(Progress progress, List<String> arguments) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    int status =
        new CommandLine(
                new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8), progress)
            .run(arguments);
    return new Cli(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Runs a command that must succeed. */
  public static Cli ok(Object... arguments) {
    var run = run(arguments);
    assertThat(run.status()).as(run.err()).isZero();
    return run;
  }

  /** Runs a command that must be refused as bad input, and returns its one-line message. */
  public static String refused(Object... arguments) {
    var run = run(arguments);
    assertThat(run.status()).as(run.err()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).hasLineCount(1).doesNotContain("Exception");
    return run.err();
  }

  public List<Map<String, String>> rows() {
    return rowsOf(out);
  }

  public static List<Map<String, String>> rowsOf(String csv) {
    return CsvReader.builder().ofNamedCsvRecord(csv).stream()
        .map(row -> row.getFieldsAsMap())
        .toList();
  }

  public String text(String column) {
    assertThat(rows().get(0)).containsKey(column);
    return rows().get(0).get(column);
  }

  public double number(String column) {
    return Double.parseDouble(text(column));
  }
}
