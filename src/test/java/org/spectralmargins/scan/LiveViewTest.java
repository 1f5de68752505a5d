package org.spectralmargins.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.awt.Color;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Median;
import org.spectralmargins.microscope.Position;
import org.spectralmargins.microscope.Travel;
import org.spectralmargins.phantom.cervix.CervixPhantom;
import org.spectralmargins.polarimetry.decomposition.Decompositions;
import org.spectralmargins.polarimetry.decomposition.NegativeDeterminant;
import org.spectralmargins.scan.live.LiveScene;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;
import org.spectralmargins.testing.LiveUser;
import org.spectralmargins.testing.Simulations;

class LiveViewTest {
  @TempDir Path dir;

  /** Each test has a lamp of its own, so that none is given the microscope that another left. */
  private Path profile(double lamp, String... changes) throws IOException {
    var all = Stream.concat(Stream.of("simulator.lamp=" + lamp), Stream.of(changes));
    return Simulations.profile(dir.resolve("profile.json"), 96, all.toArray(String[]::new));
  }

  @Test
  void theStageFollowsTheScreenHoweverTheCameraLiesAndStopsAtItsLimits() throws Exception {
    var profile =
        profile(
            1.01,
            "simulator.rotation_deg=90",
            "simulator.mirrored=true",
            "travel.x={min_um: -100, max_um: 100}");
    try (var user = new LiveUser("microscope", profile)) {
      user.live.moveBy(10, 5);
      user.await("it has moved", scene -> scene.position().equals(new Position(8, 16, 0)));
      for (int press = 0; press < 50; press++) {
        user.live.moveBy(0, 10);
        user.live.focusBy(-10);
      }
      user.await(
          "it is at the limits", scene -> scene.position().equals(new Position(100, 16, -200)));
      user.awaitSentence("at its limit");
      assertThat(user.failures).isEmpty();
    }
  }

  @Test
  void thePictureShowsFocusAndSaturation() throws Exception {
    try (var user =
        new LiveUser(
            "microscope", profile(1.02, "simulator.ceiling=3000", "simulator.focus_um=25"))) {
      var blurred = user.nextPicture();
      user.live.autofocus();
      user.awaitSentence("In focus");
      assertThat(user.nextPicture().brenner()).isGreaterThan(10 * blurred.brenner());
      assertThat(user.live.scene().position().zUm()).isCloseTo(25, within(0.5));

      user.live.setExposureMs(60);
      user.await("the exposure is set", scene -> scene.exposureMs() == 60);
      var bright = user.nextPicture();
      long red =
          IntStream.of(bright.image().getRGB(0, 0, 96, 96, null, 0, 96))
              .filter(rgb -> rgb == Color.RED.getRGB())
              .count();
      assertThat(bright.ceiling()).isEqualTo(3000);
      assertThat(bright.saturated()).isGreaterThan(0.01).isEqualTo(red / (96.0 * 96));
      assertThat(bright.histogram().stream().mapToDouble(share -> share).sum())
          .isCloseTo(1 - bright.saturated(), within(1e-9));

      user.live.autoExpose();
      user.await("the exposure is shorter", scene -> scene.exposureMs() < 60);
      assertThat(user.nextPicture().saturated()).isZero();
    }
  }

  @Test
  void otherCommandsGetTheDevicesInTurn() throws Exception {
    var profile = profile(1.03);
    Cli.ok(
        "scan",
        "--microscope",
        profile,
        "--columns=2",
        "--rows=1",
        "--output",
        dir.resolve("alone"));
    try (var user = new LiveUser("microscope", profile)) {
      user.live.setBand(1);
      user.await("the band is set", scene -> scene.band() == 1);
      var before = user.nextPicture().histogram();
      user.run("scan", "columns", 2, "rows", 1, "output", dir.resolve("slide 09"));
      assertThat(dir.resolve("slide 09/fields/field_00002.img"))
          .hasSameBinaryContentAs(dir.resolve("alone/fields/field_00002.img"));
      assertThat(user.suggested).containsEntry("output", dir.resolve("slide 10"));

      user.run("move", "x", 1, "y", 0, "z", 0);
      user.await("it has followed", scene -> scene.position().equals(new Position(1, 0, 0)));
      assertThat(meanBin(user.nextPicture().histogram()))
          .as("its own band, and an open shutter")
          .isCloseTo(meanBin(before), withinPercentage(3));
      assertThat(user.failures).isEmpty();

      user.run("connect", "microscope", "simulator");
      user.awaitClosing();
    }
  }

  @Test
  void escStopsAStageThatNeverArrivesAndAFaultPauses() throws Exception {
    try (var user =
        new LiveUser(
            "microscope",
            profile(1.04, "simulator.fault={kind: stall, at: 1}", "travel.timeout_s=100"))) {
      user.live.moveBy(10, 0);
      user.await(
          "it stops",
          scene -> {
            if (user.failures.isEmpty()) {
              user.live.moveBy(10, 0);
              LockSupport.parkNanos(30_000_000);
              user.live.stop();
            }
            return !user.failures.isEmpty();
          });
      user.awaitSentence("Stopped");
      user.nextPicture();
    }
    try (var user =
        new LiveUser("microscope", profile(1.04, "simulator.fault={kind: camera, at: 3}"))) {
      user.awaitSentence("camera failed");
      assertThat(user.live.scene().isPaused()).isTrue();
      user.live.setPaused(false);
      user.nextPicture();
    }
  }

  @Test
  void onlyGlassIsMarkedAsBlankAndThenAModelTintsAsDetectMarginsWould() throws Exception {
    var model = Path.of("src/test/resources/released/0.1.0/tree.zip");
    try (var user = new LiveUser("microscope", profile(1.05), "model", model)) {
      user.live.focusBy(5);
      user.live.markBlank();
      user.awaitSentence("not blank glass");
      assertThat(user.live.scene().marks().blank()).isEmpty();
      user.live.moveBy(1000, 0);
      user.live.markBlank();
      user.awaitSentence("is marked");
      assertThat(user.live.scene().marks().blank()).contains(new Travel.Place(1600, 0));
      assertThat(meanAlpha(user.await("glass is tinted", scene -> scene.tint().isPresent())))
          .isZero();

      user.live.moveBy(-1000, 0);
      user.live.setExposureMs(3);
      var tinted =
          user.await(
              "tissue is tinted", scene -> scene.exposureMs() == 3 && scene.tint().isPresent());
      user.run("scan", "columns", 1, "rows", 1, "autofocus", false, "output", dir.resolve("field"));
      Cli.ok(
          "detect",
          "--input",
          dir.resolve("field"),
          "--model",
          model,
          "--output",
          dir.resolve("margin"));
      var expected = Cubes.samples(dir.resolve("margin/probability.tif"))[0];
      double mean =
          IntStream.range(0, expected.length)
              .mapToDouble(i -> expected[i] >= 0 ? expected[i] : 0)
              .average()
              .orElseThrow();
      assertThat(mean).isGreaterThan(0.2);
      assertThat(meanAlpha(tinted) / 0.5).isCloseTo(mean, within(0.03));
    }
  }

  @Test
  void aPolarimeterShowsThePhantomsMaps() throws Exception {
    var profile = profile(1.06);
    Cli.ok("acquire-mueller", "--microscope", profile, "--take=references", "--output", dir);
    var calibrate =
        new ArrayList<Object>(
            List.of("calibrate-polarimeter", "--geometry=reflection", "--output", dir));
    for (var key : List.of("air", "polarizer0", "polarizer90", "plate", "dark")) {
      calibrate.addAll(List.of("--" + key, dir.resolve(key + ".hdr")));
    }
    Cli.ok(calibrate.toArray());
    try (var user =
        new LiveUser(
            "microscope",
            profile,
            "seed",
            4,
            "analyzer",
            dir.resolve("A.csv"),
            "generator",
            dir.resolve("W.csv"),
            "model",
            "src/test/resources/released/0.1.0/mueller_tree.zip")) {
      assertThat(meanAlpha(user.await("the tint comes", scene -> scene.tint().isPresent())))
          .isBetween(0.02, 0.45);
      user.run("move", "x", 5);
      user.live.setBand(0);
      var maps =
          user.await("the maps come again", scene -> scene.band() == 0 && !scene.maps().isEmpty())
              .maps();

      var truth =
          Decompositions.luChipman(
              new CervixPhantom(4, 320, 240).mueller(450), NegativeDeterminant.FLIP_SMALLEST);
      var expected = truth.select(4, 6, 2).read(truth.bounds());
      for (int i = 0; i < 3; i++) {
        var map = maps.get(i);
        var values = expected[i];
        var colors = map.image().getRGB(0, 0, 320, 240, null, 0, 320);
        var distances =
            IntStream.range(0, colors.length)
                .filter(p -> expected[0][p] > 10)
                .mapToDouble(p -> distance(colors[p], map.scale().rgb(values[p])));
        assertThat(Median.of(distances).orElseThrow()).as(map.title()).isLessThan(8);
      }
      assertThat(user.failures).isEmpty();
    }
  }

  @Test
  void whatCannotWorkIsRefusedBeforeAWindowOpens() throws IOException {
    assertThat(Cli.refused("live", "--microscope=simulator")).contains("needs Fiji's desktop");
    var profile = profile(1.07);
    assertThatThrownBy(() -> new LiveUser("microscope", profile, "analyzer", "A.csv"))
        .hasMessageContaining("go together");
    assertThatThrownBy(
            () ->
                new LiveUser(
                    "microscope",
                    profile,
                    "model",
                    "src/test/resources/released/0.1.0/mueller_tree.zip"))
        .isInstanceOf(BadInputException.class);
  }

  private static double distance(int a, int b) {
    return IntStream.of(0, 8, 16)
        .map(shift -> Math.abs((a >> shift & 255) - (b >> shift & 255)))
        .max()
        .orElseThrow();
  }

  private static double meanBin(List<Double> shares) {
    return IntStream.range(0, shares.size()).mapToDouble(bin -> bin * shares.get(bin)).sum();
  }

  private static double meanAlpha(LiveScene scene) {
    var tint = scene.tint().orElseThrow();
    return IntStream.of(
                tint.getRGB(0, 0, tint.getWidth(), tint.getHeight(), null, 0, tint.getWidth()))
            .map(argb -> argb >>> 24)
            .average()
            .orElseThrow()
        / 255;
  }
}
