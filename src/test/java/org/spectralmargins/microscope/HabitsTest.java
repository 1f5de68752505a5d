package org.spectralmargins.microscope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.focus.Brenner;
import org.spectralmargins.focus.FocusSearch;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.SparseSample;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.microscope.acquire.Autofocus;
import org.spectralmargins.microscope.acquire.Exposures;
import org.spectralmargins.microscope.acquire.ReferenceFrames;
import org.spectralmargins.microscope.micromanager.Hardware;
import org.spectralmargins.microscope.micromanager.Selector;
import org.spectralmargins.microscope.simulator.Simulation;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.Simulations;

/** What real devices do, and say nothing of. */
class HabitsTest {
  private static final Travel TRAVEL = Simulation.DEFAULT.travel();

  @TempDir Path dir;
  private final FakeCore core = new FakeCore();

  private Rig rig(String bands) {
    return new Rig(core.connect(bands, "460-620:80"), TRAVEL, Progress.NONE);
  }

  private Path profile(String... changes) throws IOException {
    return Simulations.profile(dir.resolve("profile.json"), 64, changes);
  }

  private static Cube white(Rig rig, Double exposureMs) {
    rig.drives().startStage(-4000, 0);
    return new ReferenceFrames(rig, rig.camera(), rig.allBands(), 1).white(exposureMs);
  }

  private static double mean(Cube cube, int band) {
    var values = cube.read(cube.bounds())[band];
    return IntStream.range(0, values.length).mapToDouble(i -> values[i]).average().orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({"true, 0, 65520, 65520", "false, 0.05, 1950, 2005"})
  void theExposureRecoversFromThirtyTimesTheLightUnderAHiddenCeiling(
      boolean shifted, double wellSpread, int least, int most) {
    core.shifted = shifted;
    core.wellSpread = wellSpread;
    core.lamp = 30;
    try (var rig = rig("state:Wheel")) {
      var white = white(rig, null);
      assertThat(white.metadata().encoding().saturation()).isBetween((double) least, (double) most);
      assertThat((double) new SparseSample(white, 96).quantile(1, 0.999))
          .isBetween(0.4 * least, 0.9 * most);
    }
  }

  @Test
  void aCeilingThatTheProfileStatesHoldsFromTheFirstFrame() {
    core.wellSpread = 0.05;
    core.saturation = 1990;
    try (var rig = rig("state:Wheel")) {
      rig.drives().startStage(-4000, 0);
      var cube =
          Exposures.cube(
              rig, rig.camera().metadata(""), Exposures.take(rig, rig.allBands(), 1, ""));
      assertThat(Exposures.saturated(cube)).isGreaterThan(96 * 96);
    }
    core.saturation = 5000;
    assertThatThrownBy(() -> rig("state:Wheel"))
        .hasMessageContaining("12 bits cannot saturate at 5000");
  }

  @Test
  void whatWasMeasuredGoesIntoTheProfile() throws IOException {
    core.shifted = true;
    var microscope = core.connect("state:Wheel", null);
    var hardware =
        new Hardware(
            ".",
            "fake.cfg",
            null,
            null,
            null,
            null,
            List.of(),
            false,
            new Selector(Selector.Kind.STATE, "Wheel", "", List.of("a"), 20),
            null,
            null,
            null,
            null,
            null);
    var connection =
        new Connection(
            new Profile(TRAVEL, hardware, null), microscope, Optional.empty(), 0, new Habits());
    try (var rig = connection.rig(Progress.NONE)) {
      white(rig, null);
      rig.habits().setSettleMs(Microscope.Part.BANDS, 15);
    }
    var saved =
        Profile.open(
            Files.writeString(
                dir.resolve("p.json"), Profile.FORMAT.write(connection.measuredProfile())));
    assertThat(saved.microManager().saturation()).isEqualTo(65520);
    assertThat(saved.microManager().bands().settleMs()).isEqualTo(35);
  }

  @Test
  void noiseAloneIsNeverTakenForACeilingAndClippingAlwaysIs() {
    for (int seed = 0; seed < 300; seed++) {
      var random = new SplittableRandom(seed);
      int step = 1 << random.nextInt(5);
      double mean = random.nextDouble(250, 3000);
      double noise = random.nextDouble(1.5, 30);
      var whole = new short[random.nextInt(4000, 20_000)];
      var clipped = new short[whole.length];
      for (int i = 0; i < whole.length; i++) {
        int count = (int) random.nextGaussian(mean, noise);
        whole[i] = (short) (step * count);
        clipped[i] = (short) (step * Math.min(count, (int) (mean - noise / 2)));
      }
      assertThat(new Histogram(whole).isClipped()).as("seed " + seed).isFalse();
      assertThat(new Histogram(clipped).isClipped() || noise < 4).as("seed " + seed).isTrue();
    }
  }

  @Test
  void aCameraThatCannotRunFreelyIsSnapped() {
    core.canStream = false;
    try (var rig = rig("state:Wheel")) {
      assertThat(rig.liveFrame(1)).isEqualTo(rig.frame(1));
    }
  }

  @Test
  void aWhiteThatIsClippedBelowTheStatedDepthIsRefused() throws IOException {
    var run =
        Cli.run(
            "references",
            "--microscope",
            profile("simulator.ceiling=2500"),
            "--exposure=10",
            "--output",
            dir.resolve("out"));
    assertThat(run.err()).contains("saturates");
    assertThat(dir.resolve("out")).doesNotExist();
  }

  @Test
  void snapsAndScansWithoutReferencesCountWhatIsClipped() throws IOException {
    var whole = dir.resolve("whole.hdr");
    Cli.ok("snap", "--microscope", profile(), "--x=900", "--output", whole);
    int clipped = 0;
    for (var band : Cubes.samples(whole)) {
      clipped += (int) IntStream.range(0, band.length).filter(i -> band[i] >= 2500).count();
    }
    assertThat(clipped).isGreaterThan(1000);

    var low = profile("simulator.ceiling=2500");
    assertThat(
            Cli.ok("snap", "--microscope", low, "--x=900", "--output", dir.resolve("low.hdr"))
                .number("saturated"))
        .isEqualTo(clipped);
    var scan =
        Cli.ok(
            "scan",
            "--microscope",
            low,
            "--x=900",
            "--columns=1",
            "--rows=1",
            "--calibrate=false",
            "--autofocus=false",
            "--output",
            dir.resolve("scan"));
    assertThat(scan.number("saturated")).isCloseTo(clipped, withinPercentage(2));
    assertThat(CubeFiles.open(dir.resolve("scan")).metadata().encoding().saturation())
        .isEqualTo(2500);
  }

  @Test
  void aPresetThatSwitchesTheShutterIsLitByItsOwnLamp() {
    core.hasRedLamp = true;
    try (var rig = rig("presets:Channel")) {
      for (int band : new int[] {2, 0, 2, 1}) {
        assertThat(rig.frame(band)[5000]).as("band " + band).isGreaterThan((short) 300);
        assertThat(core.openShutters).containsExactly(band == 2 ? "Red lamp" : "Shutter");
      }
      assertThat(rig.inDark(() -> rig.frame(2))[5000]).isLessThan((short) 130);
      rig.frame(2);
    }
    assertThat(core.openShutters).isEmpty();
    assertThat(core.framesInMotion).isZero();
  }

  @Test
  void presetsBringTheirShuttersToAConfigurationWithoutOne() {
    core.hasRedLamp = true;
    core.shutter = "";
    try (var rig = rig("presets:Channel")) {
      assertThat(rig.frame(2)[5000]).isGreaterThan((short) 300);
    }
    assertThat(core.openShutters).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void continuousFocusRestsWhileTheDrivesMoveAndEndsAsItWas(boolean wasOn) {
    core.continuousFocus = wasOn;
    core.lockedHeightAtX = x -> 3 * x;
    try (var rig = rig("state:Wheel")) {
      rig.drives().startStage(100, 0);
      assertThat(rig.drives().position().zUm()).isZero();
      var outcome =
          new Autofocus(rig, 1, Brenner.NORMALIZED, new FocusSearch.Settings(40, 4)).run();
      assertThat(outcome.zUm().orElseThrow())
          .isCloseTo(Simulation.DEFAULT.focusUmAt(100, 0), within(1.0));
    }
    assertThat(core.continuousFocus).isEqualTo(wasOn);
  }

  @Test
  void aFilterThatIsNeverBusyIsWaitedForInTheReferencesAndInScansThatUseThem() throws IOException {
    var slow = Simulations.profile(dir.resolve("slow.json"), 64, "simulator.tuning_ms=12");
    for (var profile : List.of(profile(), slow)) {
      var folder = dir.resolve(FileNames.stem(profile));
      Cli.ok("references", "--microscope", profile, "--exposure=8", "--output", folder);
      Cli.ok(
          "scan",
          "--microscope",
          profile,
          "--columns=1",
          "--rows=1",
          "--white",
          folder.resolve("white.hdr"),
          "--dark",
          folder.resolve("dark.hdr"),
          "--output",
          folder.resolve("scan"));
    }
    for (var file : List.of("white.hdr", "scan")) {
      var expected = CubeFiles.open(dir.resolve("profile").resolve(file));
      var actual = CubeFiles.open(dir.resolve("slow").resolve(file));
      for (int band = 0; band < expected.channelCount(); band++) {
        assertThat(mean(actual, band))
            .as(file + " " + band)
            .isCloseTo(mean(expected, band), withinPercentage(0.3));
      }
    }
  }

  /** The moves with which Micro-Manager's XYNavigator centres the pixel 10 right and 5 down. */
  @ParameterizedTest
  @CsvSource({
    "0, 1, 0, 0, 16, -8",
    "0, 0, 1, 0, -16, 8",
    "1, 0, 0, 0, -8, -16",
    "1, 1, 0, 0, 8, -16",
    "1, 1, 1, 0, 8, 16",
    "1, 1, 0, 1, -16, -8"
  })
  void theCamerasTransposePropertiesTurnIt(
      String swap, String mirrorX, String mirrorY, String corrected, double xUm, double yUm) {
    core.cameraProperties.putAll(
        Map.of(
            "TransposeXY",
            swap,
            "TransposeMirrorX",
            mirrorX,
            "TransposeMirrorY",
            mirrorY,
            "TransposeCorrection",
            corrected));
    var microscope = core.connect("state:Wheel", null);
    assertThat(microscope.camera().toStage(10, 5).distance(xUm, yUm)).isLessThan(1e-9);
    core.affine = List.of(1.6, 0.0, 0.0, 0.0, 1.6, 0.0);
    assertThat(microscope.camera().toStage(10, 5).distance(16, 8)).isLessThan(1e-9);
  }

  @Test
  void aColourCameraThatReports32BitsGivesThreeBandsOf8() {
    core.color = true;
    try (var rig = rig("channels")) {
      var cube =
          Exposures.cube(
              rig, rig.camera().metadata(""), Exposures.take(rig, rig.allBands(), 1, ""));
      assertThat(cube.metadata().encoding().saturation()).isEqualTo(255);
      assertThat(mean(cube, 1)).isPositive().isLessThan(0.8 * mean(cube, 2));
    }
  }

  @Test
  void aFinishedFolderNeverPassesForANewScan() throws IOException {
    var folder = dir.resolve("slide");
    Function<Path, Object[]> scan =
        profile ->
            new Object[] {
              "scan", "--microscope", profile, "--columns=2", "--rows=1", "--output", folder
            };
    var first = Cli.ok(scan.apply(profile()));
    var manifest = Files.readString(folder.resolve("scan.json"));

    assertThat(Cli.refused(scan.apply(profile("simulator.slide_shift_um=200"))))
        .contains("finished", "slide has moved or is another", dir.resolve("slide-2").toString());
    Files.createDirectory(dir.resolve("slide-2"));
    var again = Cli.ok(scan.apply(profile()));
    assertThat(again.err()).contains("Nothing new was taken", dir.resolve("slide-3").toString());
    assertThat(List.of(first.number("new_fields"), again.number("new_fields")))
        .containsExactly(2.0, 0.0);
    assertThat(folder.resolve("scan.json")).hasContent(manifest);
  }
}
