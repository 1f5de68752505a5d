package org.spectralmargins.commands.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spectralmargins.io.ome.BioFormats;
import org.spectralmargins.network.EngineJava;
import org.spectralmargins.testing.Cli;

class CheckInstallationTest {
  @Test
  void tensorFlowRunsInTheJavaThatIsNamed(@TempDir Path home) throws IOException {
    assumeTrue(File.separatorChar == '/', "the other Java is a shell script");
    var script = Files.createDirectory(home.resolve("bin")).resolve("java");
    Files.writeString(
        script,
        "#!/bin/sh\ntouch \"$0.ran\"\nexec '%s/bin/java' \"$@\"\n"
            .formatted(System.getProperty("java.home")));
    assertThat(script.toFile().setExecutable(true)).isTrue();
    try {
      System.setProperty(EngineJava.PROPERTY, home.toString());
      assertThat(Cli.ok("doctor").rows().get(2).get("found")).endsWith(script.toString());
      assertThat(home.resolve("bin/java.ran")).exists();
      System.setProperty(EngineJava.PROPERTY, home.resolve("absent").toString());
      assertThat(Cli.run("doctor").err()).contains("absent is no Java");
    } finally {
      System.clearProperty(EngineJava.PROPERTY);
    }
  }

  @Test
  void reportsEveryPartAndFailsOnABrokenOne(@TempDir Path empty) {
    var run = Cli.run("doctor", "--install", empty);

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.rows())
        .extracting(row -> row.get("part"))
        .containsExactly("Java", "memory", "TensorFlow", "Bio-Formats", "Micro-Manager");
    assertThat(run.rows().get(2)).containsEntry("status", "ok");
    assertThat(run.rows().get(3).get("status"))
        .isEqualTo(BioFormats.isInstalled() ? "ok" : "absent");
    assertThat(run.rows().get(4)).containsEntry("status", "failed");
    assertThat(run.err()).contains(empty.toString(), "micro-manager.org");
  }
}
