package org.spectralmargins.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spectralmargins.learn.model.ModelFile;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Launcher;
import org.spectralmargins.testing.SharedData;

/** The main job with default settings, on simulated and on real tissue. */
class MainJobIT {
  @TempDir Path folder;

  @Test
  void theDemoOutlinesAnUnseenPatient() throws Exception {
    var log = folder.resolve("log.txt");

    assertThat(Launcher.finish(Launcher.margins(log, "", "demo")))
        .as(Files.readString(log))
        .isZero();

    var out = folder.resolve("margins-demo");
    var scores = Cli.rowsOf(Files.readString(out.resolve("comparison.csv"))).get(0);
    assertThat(Double.parseDouble(scores.get("jaccard"))).isGreaterThan(0.9);
    assertThat(out.resolve("report.html")).content().contains("simulated");
    assertThat(ModelFile.readCard(out.resolve("simulated_model.zip")).simulated()).isTrue();
  }

  @Test
  void bladderEpitheliumIsOutlined() {
    var data = SharedData.path("bladder");
    var model = folder.resolve("bladder.zip");

    Cli.ok(
        "train",
        "--dataset",
        data.resolve("dataset.csv"),
        "--positive",
        "Epithelium",
        "--output",
        model);
    Cli.ok("detect", "--input", data.resolve("test.hdr"), "--model", model, "--output", folder);

    var scores =
        Cli.ok(
            "compare",
            "--predicted",
            folder.resolve("margin.zip"),
            "--truth",
            data.resolve("test_labels.tif"),
            "--positive",
            2);
    assertThat(scores.number("jaccard")).isGreaterThan(0.85);
  }
}
