package org.spectralmargins.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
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
  void theReadmesCommandsOutlineUnseenPatients() throws Exception {
    assumeTrue(File.separatorChar == '/', "the README's commands are for a POSIX shell");
    var blocks =
        Pattern.compile("(?s)```sh\n(.*?)```")
            .matcher(Files.readString(Path.of("README.md")))
            .results();
    var commands = blocks.map(block -> block.group(1)).collect(Collectors.joining());
    Files.createSymbolicLink(
        Files.createDirectory(folder.resolve("scripts")).resolve("margins"),
        Path.of("scripts/margins").toAbsolutePath());
    Files.createSymbolicLink(
        folder.resolve("test-images"), Path.of("test-images").toAbsolutePath());
    var log = folder.resolve("log.txt");
    var shell =
        new ProcessBuilder("sh", "-ec", commands)
            .directory(folder.toFile())
            .redirectErrorStream(true);

    assertThat(Launcher.finish(shell.redirectOutput(log.toFile()).start()))
        .as(Files.readString(log))
        .isZero();

    assertThat(log).content().containsPattern("hausdorff_region,unit\n0\\.9");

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
