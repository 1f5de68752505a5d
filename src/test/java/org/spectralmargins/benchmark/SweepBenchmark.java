package org.spectralmargins.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import org.spectralmargins.commands.Catalog;
import org.spectralmargins.commands.api.Frontend;

/** Runs commands through the Java API in one JVM, for {@code scripts/benchmarks/sweep.py}. */
public final class SweepBenchmark {
  private SweepBenchmark() {}

  /**
   * Each line of the given file holds a name, a number of runs, a command, and keys and values,
   * split by tabs.
   */
  public static void main(String[] arguments) throws IOException {
    for (var line : Files.readAllLines(Path.of(arguments[0]))) {
      var words = line.split("\t", -1);
      var values = new LinkedHashMap<String, String>();
      for (int i = 3; i < words.length; i += 2) {
        values.put(words[i], words[i + 1]);
      }
      Timing.report(
          words[0],
          Integer.parseInt(words[1]),
          () -> Catalog.named(words[2]).run(values, Frontend.SILENT));
    }
    // ImageJ's thread pool would keep the JVM alive.
    System.exit(0);
  }
}
