package org.spectralmargins.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spectralmargins.testing.Launcher;

/** The engine's life beside its parent, with real processes and signals. */
class EngineIT {
  @TempDir Path folder;
  private Path log;
  private Process parent;
  private ProcessHandle engine;

  private Process train(int patch, String javaOptions) throws IOException {
    log = folder.resolve("log.txt");
    var dataset = Path.of("test-images/dataset.csv").toAbsolutePath();
    return Launcher.margins(
        log,
        javaOptions,
        "train",
        "--dataset",
        dataset,
        "--positive",
        "Tumour",
        "--epochs",
        5000,
        "--patch",
        patch,
        "--output",
        "m.zip");
  }

  private void startLongTraining() throws Exception {
    parent = train(16, "-Djava.io.tmpdir=" + Files.createDirectory(folder.resolve("tmp")));
    Launcher.waitUntil("training runs", () -> Files.readString(log).contains("Training:"));
    engine = parent.children().findFirst().orElseThrow();
  }

  private static void signal(String name, long pid) throws Exception {
    assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid).start().waitFor())
        .isZero();
  }

  private void assertEngineEnds() throws Exception {
    // An orphan may linger as a zombie, which has no command any more.
    Launcher.waitUntil("the engine is gone", () -> engine.info().command().isEmpty());
  }

  @Test
  void theEngineDiesWithItsParent() throws Exception {
    startLongTraining();
    assertThat(engine.info().command()).isPresent();

    parent.destroyForcibly();

    assertEngineEnds();
  }

  @Test
  void aStopSignalLeavesNothingBehind() throws Exception {
    startLongTraining();

    signal("TERM", parent.pid());

    assertThat(Launcher.finish(parent)).isNotZero();
    assertEngineEnds();
    assertThat(log).content().contains("Stopped.");
    assertThat(folder.toFile().list()).containsOnly("log.txt", "tmp");
    assertThat(folder.resolve("tmp")).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({"KILL, was killed", "ABRT, crashed"})
  void aDeadEngineIsOneSentence(String signal, String message) throws Exception {
    startLongTraining();

    signal(signal, engine.pid());

    assertThat(Launcher.finish(parent)).isEqualTo(1);
    assertThat(log).content().contains("margins: TensorFlow " + message).doesNotContain("\tat ");
    assertThat(folder.resolve("m.zip")).doesNotExist();
  }

  @Test
  void anEngineOutOfMemorySaysSo() throws Exception {
    assertThat(Launcher.finish(train(128, "-Dmargins.engine.options=-Xmx6m"))).isEqualTo(1);
    assertThat(log).content().contains("TensorFlow ran out of memory").doesNotContain("\tat ");
  }
}
