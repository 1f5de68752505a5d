package org.spectralmargins.benchmark;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.spectralmargins.testing.Cli;

/** Times the commands that explore a cube, from file to file. See explore.py. */
public final class ExploreBenchmark {
  private ExploreBenchmark() {}

  /** Takes a folder with cube.hdr and library.csv. */
  public static void main(String[] arguments) {
    var folder = Path.of(arguments[0]);
    time("pca", folder, "components");
    time("mnf", folder, "components", "--method", "mnf");
    time("match", folder, "match", "--library", folder.resolve("library.csv"));
    time("cluster", folder, "cluster");
  }

  private static void time(String name, Path folder, Object... call) {
    var files =
        Stream.of("--input", folder.resolve("cube.hdr"), "--output", folder.resolve("ours.hdr"));
    var whole = Stream.concat(Stream.of(call), files).toArray();
    Timing.report(name, 5, () -> Cli.ok(whole));
  }
}
