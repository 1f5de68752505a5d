package org.spectralmargins.microscope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.focus.Brenner;
import org.spectralmargins.focus.FocusSearch;
import org.spectralmargins.image.Progress;
import org.spectralmargins.microscope.acquire.Autofocus;
import org.spectralmargins.microscope.simulator.Simulation;

class SafetyTest {
  private static final Travel.Limits NARROW = new Travel.Limits(-10, 10);
  private static final Travel TRAVEL = new Travel(NARROW, NARROW, NARROW, null, 3, 0.05);

  private final List<Double> heights = new ArrayList<>();
  private final FakeCore core = new Recording();

  /** Notes each height that it is sent to. */
  public class Recording extends FakeCore {
    @Override
    public void setPosition(String drive, double z) {
      heights.add(z);
      super.setPosition(drive, z);
    }
  }

  @Test
  void neitherASearchNorItsRunUpLeavesTheLimits() {
    var microscope = core.connect("state:Wheel", null);
    for (int command = 0; command < 3; command++) {
      try (var rig = new Rig(microscope, TRAVEL, Progress.NONE)) {
        assertThat(
                new Autofocus(rig, 1, Brenner.NORMALIZED, FocusSearch.Settings.DEFAULT).run().zUm())
            .isPresent();
      }
    }
    assertThat(heights).contains(-10.0, 10.0).allMatch(z -> Math.abs(z) <= 10);
  }

  @ParameterizedTest
  @CsvSource({"3000, 0, blank glass", "0, -48, out of range"})
  void aFailedSearchPutsZBack(double xUm, double startUm, String cause) {
    try (var rig =
        new Rig(core.connect("state:Wheel", null), Simulation.DEFAULT.travel(), Progress.NONE)) {
      rig.drives().startStage(xUm, 0);
      rig.drives().moveFocus(startUm);
      var outcome = new Autofocus(rig, 1, Brenner.NORMALIZED, FocusSearch.Settings.DEFAULT).run();
      assertThat(outcome.zUm()).isEmpty();
      assertThat(outcome.curve().failure()).contains(cause);
      assertThat(rig.drives().position().zUm()).isEqualTo(startUm);
    }
  }

  @Test
  void stepsEndAtTheLimitsAndADriveBeyondThemStaysPut() {
    try (var rig = new Rig(core.connect("state:Wheel", null), TRAVEL, Progress.NONE)) {
      var random = new SplittableRandom(1);
      double z = 0;
      for (int i = 0; i < 100; i++) {
        double by = random.nextInt(-12, 13);
        assertThat(rig.drives().moveBy(0, 0, by)).isEqualTo(Math.abs(z + by) <= 10);
        z = NARROW.clamp(z + by);
        assertThat(rig.drives().position().zUm()).isEqualTo(z);
      }
      assertThat(heights).allMatch(height -> Math.abs(height) <= 10);
      assertThat(rig.drives().moveBy(50, -3, 0)).isFalse();
      assertThat(rig.drives().position()).isEqualTo(new Position(10, -3, z));

      core.setPosition("Z", -300);
      assertThatThrownBy(() -> rig.drives().moveBy(0, 0, 1))
          .hasMessageContaining("outside the limits");
      assertThat(rig.drives().position().zUm()).isEqualTo(-300);
    }
  }

  @Test
  void withoutLimitsNothingMoves() {
    try (var rig = new Rig(core.connect("state:Wheel", null), Travel.NONE, Progress.NONE)) {
      assertThatThrownBy(() -> rig.drives().moveFocus(1)).hasMessageContaining("limits are set");
      assertThatThrownBy(() -> rig.drives().startStage(1, 1))
          .hasMessageContaining("limits are set");
      assertThat(rig.drives().position()).isEqualTo(new Position(0, 0, 0));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"XY", "Wheel", "Shutter"})
  void aTimeOutIsAnErrorAndNeverAFrame(String device) {
    var microscope = core.connect("presets:Channel", null);
    try (var rig = new Rig(microscope, TRAVEL, Progress.NONE)) {
      rig.drives().settle();
      core.jammed = device;
      rig.drives().startStage(5, 5);
      assertThatThrownBy(() -> rig.frame(0)).hasMessageContaining("did not come to rest");
    }
    assertThat(core.framesInMotion).isZero();
    assertThat(microscope.isShutterOpen()).isFalse();
  }

  @Test
  void escStopsTheStage() {
    var microscope = core.connect("state:Wheel", null);
    var pressed = new AtomicBoolean();
    Progress esc =
        (task, fraction) -> {
          if (pressed.get()) {
            throw new CancellationException();
          }
        };
    try (var rig = new Rig(microscope, Simulation.DEFAULT.travel(), esc)) {
      rig.frame(0);
      core.jammed = "XY";
      rig.drives().startStage(900, 0);
      pressed.set(true);
      assertThatThrownBy(rig.drives()::settle).isInstanceOf(CancellationException.class);
    }
    assertThat(core.stopped).containsExactly("XY");
    assertThat(microscope.isShutterOpen()).isFalse();
  }

  @Test
  void aSequenceThatLosesAFrameFails() {
    core.lostFrames = 1;
    try (var rig = new Rig(core.connect("sequence", "460,540,620"), TRAVEL, Progress.NONE)) {
      assertThatThrownBy(() -> rig.frame(0)).hasMessageContaining("after 2 of its 3 frames");
    }
  }

  @Test
  void wavelengthsComeFromTheLabels() {
    var microscope = core.connect("state:Wheel", null);
    assertThat(microscope.camera().wavelengthsNm()).containsExactly(460.0, 540.0, 620.0);
    assertThat(microscope.inventory().toCsv())
        .contains("wavelength selector: BP 460, BP 540/10, BP 620");
    assertThatThrownBy(() -> core.connect("state:Wheel", "500,600"))
        .hasMessageContaining("needs 2 states");
  }

  @Test
  void onlyAMeasuredAffineTurnsTheCamera() {
    var microscope = core.connect("state:Wheel", null);
    assertThat(microscope.camera().toStage(10, 5).distance(16, 8)).isLessThan(1e-9);
    core.affine = List.of(0.0, 1.6, 0.0, 1.6, 0.0, 0.0);
    assertThat(microscope.camera().toStage(10, 5).distance(8, 16)).isLessThan(1e-9);
    core.pixelSizeUm = 0;
    assertThat(microscope.camera().pixelSizeUm()).isNaN();
  }
}
