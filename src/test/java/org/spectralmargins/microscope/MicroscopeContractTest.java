package org.spectralmargins.microscope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.focus.Brenner;
import org.spectralmargins.focus.FocusSearch;
import org.spectralmargins.image.Progress;
import org.spectralmargins.microscope.acquire.Autofocus;
import org.spectralmargins.microscope.simulator.Simulator;
import org.spectralmargins.microscope.simulator.SlideSpecimen;
import org.spectralmargins.testing.Simulations;

/** What every microscope must do, whatever is behind it. */
@ParameterizedClass
@ValueSource(
    strings = {
      "simulator",
      "fake state:Wheel",
      "fake presets:Channel",
      "fake property:Filter:Wavelength",
      "fake channels",
      "fake sequence",
      "real state:Wheel",
      "real presets:Channel",
      "real property:Wheel:State=0,1,2",
      "real sequence"
    })
class MicroscopeContractTest {
  @org.junit.jupiter.params.Parameter String kind;
  @TempDir Path dir;
  private final FakeCore core = new FakeCore();
  private Microscope microscope;
  private Rig rig;

  @BeforeEach
  void connect() throws IOException {
    var simulation = Simulations.instant(96);
    var bands = kind.substring(kind.indexOf(' ') + 1);
    if (kind.startsWith("real")) {
      var profile = DemoDevices.profile(dir, "--bands", bands, "--wavelengths", "460-620:80");
      microscope = Connection.open(Profile.open(profile), 0, false).microscope();
    } else {
      microscope =
          kind.startsWith("fake")
              ? core.connect(bands, "460-620:80")
              : new Simulator(simulation, new SlideSpecimen(simulation, 1));
    }
    rig = new Rig(microscope, simulation.travel(), Progress.NONE);
  }

  @AfterEach
  void theShutterEndsClosedAndNoFrameWasTakenInMotion() {
    if (rig != null) {
      rig.close();
      assertThat(microscope.isShutterOpen()).isFalse();
      assertThat(core.framesInMotion).isZero();
      assertThat(core.streaming).isFalse();
      microscope.close();
    }
  }

  @Test
  void theDrivesGoWhereTheyAreSent() {
    rig.drives().startStage(120, -45);
    rig.drives().moveFocus(-7.5);
    var at = rig.drives().position();
    assertThat(new double[] {at.xUm(), at.yUm(), at.zUm()})
        .containsExactly(new double[] {120, -45, -7.5}, within(0.1));
    assertThat(microscope.isBusy()).isFalse();
  }

  @Test
  void aStopEndsAMove() {
    microscope.moveStage(1500, 1500);
    microscope.stop();
    assertThat(microscope.isBusy()).isFalse();
  }

  @Test
  void everyBandComesOnceAndInOrder() {
    rig.setExposureMs(7);
    var seen = new ArrayList<Object>();
    rig.capture(
        rig.allBands(),
        () -> seen.add("exposed"),
        (band, frame) -> {
          assertThat(frame).hasSize(rig.camera().bounds().area());
          assertThat(microscope.isShutterOpen()).isTrue();
          seen.add(band);
        });
    var expected = new ArrayList<Object>(Arrays.stream(rig.allBands()).boxed().toList());
    expected.add(expected.size() - 1, "exposed");
    assertThat(seen).isEqualTo(expected).hasSize(rig.camera().wavelengthsNm().size() + 1);
    assertThat(rig.exposureMs()).isEqualTo(7);
  }

  @Test
  void bandsDifferAndTheDarkIsDark() {
    assumeTrue(!kind.startsWith("real"), "the demo camera ignores its filters and shutter");
    int green = rig.camera().focusBand();
    assertThat(rig.camera().wavelengthsNm().get(green)).isEqualTo(540);
    // Hematoxylin and eosin absorb green, and let red through.
    assertThat(mean(rig.frame(green))).isLessThan(0.8 * mean(rig.frame(rig.camera().bands() - 1)));
    assertThat(mean(rig.inDark(() -> rig.frame(green)))).isCloseTo(100, within(2.0));
  }

  @Test
  void theImageFollowsTheStage() {
    var camera = rig.camera();
    rig.drives().startStage(0, 0);
    rig.drives().moveFocus(kind.startsWith("real") ? 0 : 5);
    var before = rig.frame(camera.focusBand());
    var move = camera.toStage(20, 10);
    rig.drives().startStage(move.getX(), move.getY());
    var after = rig.frame(camera.focusBand());
    assertThat(difference(before, after, 10 * camera.width() + 20))
        .isLessThan(0.4 * difference(before, after, 0));
  }

  @Test
  void liveFramesFollowTheStageAndGiveWayToASnap() {
    var camera = rig.camera();
    int band = camera.focusBand();
    rig.drives().moveFocus(kind.startsWith("real") ? 0 : 5);
    var before = rig.liveFrame(band);
    var move = camera.toStage(20, 10);
    assertThat(rig.drives().moveBy(move.getX(), move.getY(), 0)).isTrue();
    // The first two may have been begun before the stage came to rest.
    rig.liveFrame(band);
    rig.liveFrame(band);
    var after = rig.liveFrame(band);
    assertThat(difference(before, after, 10 * camera.width() + 20))
        .isLessThan(0.4 * difference(before, after, 0));
    assertThat(difference(after, rig.frame(band), 0))
        .isLessThan(0.4 * difference(before, after, 0));
    rig.liveFrame(band);
    assertThat(core.streamedFrames > 0).isEqualTo(kind.matches("fake .*:.*"));
  }

  @Test
  void autofocusFindsThePlaneOfFocus() {
    rig.drives().moveFocus(17);
    var outcome = new Autofocus(rig, 1, Brenner.NORMALIZED, new FocusSearch.Settings(60, 4)).run();
    assertThat(outcome.zUm()).isPresent();
    assertThat(rig.drives().position().zUm())
        .isCloseTo(kind.startsWith("real") ? 0 : 5, within(1.0));
  }

  private double difference(short[] before, short[] after, int offset) {
    return rig.camera().bounds().grow(-20).tiles(1, 1).stream()
        .mapToInt(p -> rig.camera().bounds().index(p.x(), p.y()))
        .mapToDouble(i -> Math.abs(before[i + offset] - after[i]))
        .sum();
  }

  private static double mean(short[] frame) {
    return IntStream.range(0, frame.length).map(i -> frame[i]).average().orElseThrow();
  }
}
