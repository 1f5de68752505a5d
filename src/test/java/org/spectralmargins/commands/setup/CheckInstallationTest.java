package org.spectralmargins.commands.setup;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spectralmargins.io.ome.BioFormats;
import org.spectralmargins.testing.Cli;

class CheckInstallationTest {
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
