package org.spectralmargins.commands.acquire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.Output;
import org.spectralmargins.io.Table;
import org.spectralmargins.microscope.Connection;
import org.spectralmargins.microscope.Habits;
import org.spectralmargins.microscope.Profile;
import org.spectralmargins.microscope.Travel;
import org.spectralmargins.microscope.micromanager.Hardware;
import org.spectralmargins.phantom.cervix.CervixPhantom;
import org.spectralmargins.phantom.slide.SimulatedSlide;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Simulations;

class AcquireTest {
  @TempDir Path dir;

  private Path profile(String... changes) throws IOException {
    return Simulations.profile(dir.resolve("profile.json"), 96, changes);
  }

  @Test
  void noCommandPicksTheSimulatorUnasked() {
    Cli.ok("connect", "--microscope=simulator");
    assertThat(Cli.refused("move", "--x=1")).contains("No microscope is connected");
    assertThat(Cli.refused("scan", "--output", dir)).contains("No microscope is connected");
  }

  @Test
  void theLimitsOfAProfileHold() {
    var profile = dir.resolve("saved.json");
    Cli.ok("connect", "--microscope=simulator", "--z_limits=-5:12.5", "--output", profile);
    assertThat(Cli.ok("move", "--microscope", profile, "--x=-30", "--z=12.5").rows().get(0))
        .containsEntry("x_um", "-30")
        .containsEntry("z_um", "12.5");
    assertThat(Cli.refused("move", "--microscope", profile, "--z=12.6"))
        .contains("outside the limits of -5 to 12.5");
    assertThat(Cli.refused("connect", "--microscope", profile, "--x_limits=5:-5"))
        .contains("lower limit");
  }

  @Test
  void aConfigurationNeedsItsMicroManager() throws IOException {
    var configuration = Files.writeString(dir.resolve("scope.cfg"), "");
    assertThat(Cli.refused("connect", "--microscope", configuration))
        .contains("holds no Micro-Manager");
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.05, 1, 9})
  void aSnapCalibratesToTheSlideUnderAnyLamp(double lamp) throws IOException {
    var profile = profile("simulator.lamp=" + lamp);
    var references = Cli.ok("references", "--microscope", profile, "--output", dir);
    assertThat(references.number("saturated")).isZero();
    assertThat(references.number("x_um")).isZero();
    Cli.ok(
        "snap",
        "--microscope",
        profile,
        "--x=0",
        "--z=5",
        "--exposure",
        references.text("exposure_ms"),
        "--output",
        dir.resolve("raw.hdr"));
    Cli.ok(calibrate());
    var seen = CubeFiles.open(dir.resolve("t.hdr"));
    var truth =
        new SimulatedSlide(1, 1024, 1024).transmittance(1.6, seen.metadata().wavelengthsNm());
    assertThat(seen.read(seen.bounds())[6])
        .containsExactly(truth.read(new Region(272, 272, 96, 96))[6], within(0.06f));
  }

  @Test
  void referencesOfAnotherExposureAreRefused() throws IOException {
    Cli.ok("references", "--microscope", profile(), "--exposure=8", "--output", dir);
    Cli.ok("snap", "--microscope", profile(), "--output", dir.resolve("raw.hdr"));
    assertThat(Cli.refused(calibrate())).contains("exposed for 8 ms, but raw.hdr for 10 ms");
  }

  @ParameterizedTest
  @CsvSource({
    "1, --x=0, not blank glass",
    "1, --exposure=40, saturates",
    "0, --frames=1, check the lamp"
  })
  void aSpoiltWhiteIsNotSaved(double lamp, String key, String cause) throws IOException {
    var run =
        Cli.run(
            "references",
            "--microscope",
            profile("simulator.lamp=" + lamp),
            key,
            "--output",
            dir.resolve("out"));
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains(cause);
    assertThat(dir.resolve("out")).doesNotExist();
  }

  @Test
  void aMeasuredProfileGoesBesideTheReferencesAndReplacesNone() throws IOException {
    var simulator = Connection.open(Profile.open(profile()), 1, false);
    var real = new Profile(Travel.NONE, Hardware.of(dir.resolve("scope.cfg")), null);
    var connection =
        new Connection(real, simulator.microscope(), Optional.empty(), 0, new Habits());
    Files.writeString(dir.resolve("measured.json"), "an earlier one");
    try (var rig = connection.rig(Progress.NONE)) {
      rig.habits().setCeiling(3000);
      var results =
          MicroscopeCommand.withHabits(
              Results.of(Table.row().table(), List.of()),
              connection,
              rig,
              Optional.of(Output.folder(dir, List.of())));
      assertThat(String.join(" ", results.notes())).contains("tops out at 3000", "measured-2.json");
    }
    assertThat(Profile.open(dir.resolve("measured-2.json")).microManager().saturation())
        .isEqualTo(3000);
    assertThat(dir.resolve("measured.json")).hasContent("an earlier one");
  }

  @Test
  void focusFailsOnGlassWithAnExitStatus() throws IOException {
    assertThat(Cli.ok("focus", "--microscope", profile("simulator.focus_um=-31")).number("z_um"))
        .isCloseTo(-31, within(0.5));
    var run = Cli.run("focus", "--microscope", profile(), "--x=2000");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("No focus found");
  }

  @Test
  void aMuellerImageAndItsReferencesGiveThePhantomsMatrices() throws IOException {
    Cli.ok("acquire-mueller", "--microscope", profile(), "--seed=4", "--output", dir);
    var calibrate =
        new ArrayList<Object>(
            List.of("calibrate-polarimeter", "--geometry=reflection", "--output", dir));
    for (var key : List.of("air", "polarizer0", "polarizer90", "plate", "dark")) {
      calibrate.addAll(List.of("--" + key, dir.resolve(key + ".hdr")));
    }
    Cli.ok(calibrate.toArray());
    Cli.ok(
        "mueller",
        "--input",
        dir.resolve("intensities.hdr"),
        "--dark",
        dir.resolve("dark.hdr"),
        "--analyzer",
        dir.resolve("A.csv"),
        "--generator",
        dir.resolve("W.csv"),
        "--output",
        dir.resolve("m.hdr"));
    var patch = new Region(200, 110, 10, 10);
    var seen = CubeFiles.open(dir.resolve("m.hdr")).read(patch);
    var truth = new CervixPhantom(4, 320, 240).mueller(450, 550, 600).read(patch);
    for (int channel = 0; channel < 48; channel++) {
      assertThat(normalized(seen, channel)).isCloseTo(normalized(truth, channel), within(0.01));
    }
  }

  private static double normalized(float[][] planes, int channel) {
    return IntStream.range(0, 100)
        .mapToDouble(i -> planes[channel][i] / planes[channel / 16 * 16][i])
        .average()
        .orElseThrow();
  }

  private Object[] calibrate() {
    return new Object[] {
      "calibrate",
      "--input",
      dir.resolve("raw.hdr"),
      "--white",
      dir.resolve("white.hdr"),
      "--dark",
      dir.resolve("dark.hdr"),
      "--output",
      dir.resolve("t.hdr")
    };
  }
}
