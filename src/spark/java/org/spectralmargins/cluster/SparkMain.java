package org.spectralmargins.cluster;

import org.spectralmargins.batch.Runner;
import org.spectralmargins.cli.Main;
import org.spectralmargins.commands.api.Frontend;
import org.spectralmargins.image.Progress;

/** The entry point for {@code spark-submit}: the command line, with its batches on the cluster. */
public record SparkMain(Progress progress) implements Frontend {
  public static void main(String[] arguments) {
    Main.run(arguments, SparkMain::new);
  }

  @Override
  public Runner batchRunner() {
    return SparkRunner::run;
  }
}
