package org.spectralmargins.microscope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.scan.ScanFolder;
import org.spectralmargins.microscope.micromanager.Install;
import org.spectralmargins.microscope.micromanager.MicroManager;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.LiveUser;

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
  void theLiveViewFocusesMovesAndLendsItsDevices() throws Exception {
    var profile = DemoDevices.profile(dir, "--bands", "presets:Channel");
    try (var user = new LiveUser("microscope", profile, "range", 40)) {
      user.live.focusBy(9);
      user.await("the focus moves", scene -> Math.abs(scene.position().zUm() - 9) < 0.1);
      double blurred = user.nextPicture().brenner();
      user.live.autofocus();
      user.awaitSentence("In focus");
      assertThat(user.nextPicture().brenner()).isGreaterThan(2 * blurred);
      assertThat(user.live.scene().position().zUm()).isCloseTo(0, within(0.5));
      user.live.setBand(2);
      user.live.moveBy(30, -20);
      user.await("the stage moves", scene -> Math.abs(scene.position().xUm() - 30) < 0.1);

      var scan =
          user.run(
              "scan", "corners", "0:0 400:0", "calibrate", false, "output", dir.resolve("scan"));
      assertThat(scan.get(0, "taken")).isEqualTo(2);
      user.await("the picture is back", scene -> Math.abs(scene.position().xUm() - 200) < 0.1);
      user.nextPicture();
      assertThat(user.failures).isEmpty();
    }
  }

  @Test
  void thePixelSizeIsMeasuredAndSaved() throws IOException {
    var wrong = dir.resolve("wrong.json");
    Cli.ok(
        "connect",
        "--microscope",
        DemoDevices.profile(dir),
        "--pixel_size=3",
        "--rotation=40",
        "--mirrored=true",
        "--output",
        wrong);
    Cli.ok("pixel-size", "--microscope", wrong, "--output", dir.resolve("right.json"));
    var optics = Profile.open(dir.resolve("right.json")).microManager().optics();
    assertThat(optics.pixelSizeUm()).isCloseTo(1, withinPercentage(0.5));
    assertThat(optics.rotationDeg()).isCloseTo(0, within(0.2));
    assertThat(optics.mirrored()).isFalse();
  }

  @Test
  void presetsSwitchTheLampsAndContinuousFocusIsPutBack() throws IOException {
    var profile = Profile.open(DemoDevices.profile(dir, "--bands", "presets:Channel"));
    var hardware = profile.microManager();
    var core = Install.in(Path.of(hardware.install())).load(Path.of(hardware.configuration()));
    core.enableContinuousFocus(true);

    try (var microscope = new MicroManager(core, hardware)) {
      try (var rig = new Rig(microscope, profile.travel(), Progress.NONE)) {
        for (int band : new int[] {2, 0, 2}) {
          rig.frame(band);
          assertThat(List.of(core.getShutterOpen("Lamp"), core.getShutterOpen("Shutter")))
              .containsExactly(band == 2, band != 2);
        }
        rig.drives().moveFocus(3);
        assertThat(core.isContinuousFocusEnabled()).isFalse();
      }
      assertThat(core.isContinuousFocusEnabled()).isTrue();
      assertThat(core.getShutterOpen("Lamp")).isFalse();
    }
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
