package org.spectralmargins.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.spectralmargins.testing.Painting.Paint.NORMAL;
import static org.spectralmargins.testing.Painting.Paint.TUMOUR;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Folders;
import org.spectralmargins.testing.Launcher;
import org.spectralmargins.testing.Painting;
import org.spectralmargins.testing.Scans;

/**
 * The built jars under a real spark-submit, with two executor processes on the loopback address.
 */
class SparkIT {
  @TempDir Path folder;

  private Process submit(Path home, Path log) throws IOException {
    var classPath =
        Launcher.TARGET.resolve("Spectral_Margins.jar")
            + ":"
            + Launcher.TARGET.resolve("lib/spectral-margins/base")
            + "/*";
    var command =
        Stream.of(
            home.resolve("bin/spark-submit"),
            "--master",
            "local-cluster[2,1,1024]",
            "--conf",
            "spark.ui.enabled=false",
            "--conf",
            "spark.scheduler.minRegisteredResourcesRatio=1",
            "--driver-class-path",
            classPath,
            Launcher.TARGET.resolve("Spectral_Margins-spark.jar"),
            "batch",
            "--dataset",
            folder.resolve("my slides"),
            "--model",
            Painting.model(),
            "--output",
            folder.resolve("cluster"));
    var builder = new ProcessBuilder(command.map(Object::toString).toList());
    builder
        .environment()
        .putAll(
            Map.of(
                "SPARK_HOME",
                home.toString(),
                "SPARK_LOCAL_IP",
                "127.0.0.1",
                "SPARK_SCALA_VERSION",
                "2.13"));
    return builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
  }

  /** Those that have started an engine, and so are in the middle of a task. */
  private static List<ProcessHandle> busyExecutors(Process driver) {
    return driver
        .children()
        .filter(
            executor ->
                executor
                    .children()
                    .anyMatch(child -> child.info().command().orElse("").endsWith("java")))
        .toList();
  }

  @Test
  void givesTheFilesOfOneMachineThoughAnExecutorIsKilled() throws Exception {
    var home = System.getProperty("margins.spark", "");
    assumeTrue(!home.isEmpty(), "no Spark; build with -Pspark and set -Dmargins.spark to its home");
    var slides = folder.resolve("my slides");
    var large =
        new Painting(480, 360)
            .fill(NORMAL, 20, 20, 440, 320)
            .fill(TUMOUR, Painting.disc(235, 170, 110));
    Scans.of(large.cube(), 120, slides.resolve("scan"));
    for (int i = 0; i < 4; i++) {
      var small =
          new Painting(160, 128)
              .fill(NORMAL, 16, 16, 128, 96)
              .fill(TUMOUR, 32, 32, 50 + 10 * i, 64);
      Cubes.save(small.cube(), slides.resolve("field " + i + ".hdr"));
    }
    Files.writeString(slides.resolve("spoilt.tif"), "not an image");
    var log = folder.resolve("log.txt");
    Launcher.finish(
        Launcher.margins(
            log,
            "",
            "batch",
            "--dataset",
            slides,
            "--model",
            Painting.model(),
            "--output",
            "alone"));
    assertThat(log).content().contains("5 done now, 0 up to date, 1 failed");

    var driver = submit(Path.of(home), log);
    try {
      Launcher.waitUntil(
          "two executors work", () -> !driver.isAlive() || busyExecutors(driver).size() == 2);
      assertThat(busyExecutors(driver)).as(Files.readString(log)).hasSize(2);
      busyExecutors(driver).get(0).destroyForcibly();
    } finally {
      assertThat(Launcher.finish(driver)).as(Files.readString(log)).isEqualTo(1);
    }
    // The scan is 2 x 2 tiles.
    assertThat(log).content().contains("Lost task", "with 4 output partitions");
    assertThat(Folders.contents(folder.resolve("cluster")))
        .isEqualTo(Folders.contents(folder.resolve("alone")));
  }
}
