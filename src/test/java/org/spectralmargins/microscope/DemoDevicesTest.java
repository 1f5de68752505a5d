package org.spectralmargins.microscope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.scan.ScanFolder;
import org.spectralmargins.testing.Cli;

/** The commands on a real MMCore. */
class DemoDevicesTest {
  @TempDir Path dir;

  @Test
  void theBeadsAreFocusedAndScanned() throws IOException {
    var profile = DemoDevices.profile(dir, "--bands", "state:Wheel");
    assertThat(Cli.ok("focus", "--microscope", profile).number("z_um")).isCloseTo(0, within(0.5));

    var folder = new ScanFolder(dir.resolve("scan"));
    var scan =
        Cli.ok(
            "scan",
            "--microscope",
            profile,
            "--columns=2",
            "--rows=2",
            "--calibrate=false",
            "--output",
            folder.path());
    assertThat(scan.number("taken")).isEqualTo(4);
    assertThat(scan.number("focus_exposures_per_field")).isLessThanOrEqualTo(4);
    assertThat(folder.read().fields())
        .allSatisfy(field -> assertThat(field.zUm()).isCloseTo(0, within(0.5)));

    // One snap at the middle straddles all four seams. The grid's odd pitch puts it on a half
    // pixel.
    var snap = dir.resolve("middle.hdr");
    Cli.ok("snap", "--microscope", profile, "--x=0.5", "--y=0.5", "--output", snap);
    var middle = CubeFiles.open(snap);
    var expected = middle.read(middle.bounds())[1];
    assertThat(IntStream.range(0, expected.length).filter(i -> expected[i] > 100).count())
        .isGreaterThan(200);
    assertThat(folder.open().read(new Region(231, 231, 512, 512))[1])
        .containsExactly(expected, within(6f));
  }

  @Test
  void aConfigurationAloneMovesNothing() throws IOException {
    var profile = DemoDevices.profile(dir);
    var bare = dir.resolve("bare.json");
    Cli.ok(
        "connect",
        "--microscope",
        dir.resolve("beads.cfg"),
        "--install",
        Profile.open(profile).microManager().install(),
        "--output",
        bare);
    assertThat(Cli.refused("move", "--microscope", bare, "--z=1"))
        .contains("until its limits are set");
    assertThat(Cli.refused("connect", "--microscope", bare, "--bands=state:Whel"))
        .contains("no device called \"Whel\"");
    Cli.ok("snap", "--microscope", bare, "--output", dir.resolve("snap.tif"));
  }
}
