package org.spectralmargins.microscope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.image.Progress;
import org.spectralmargins.microscope.acquire.StageCalibration;
import org.spectralmargins.microscope.simulator.Simulation;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Simulations;

class PixelSizeTest {
  @TempDir Path dir;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void anOblongCameraIsMeasuredHoweverItLies(int seed) throws IOException {
    var trial = OpticsTrial.run(dir, seed);
    assertThat(trial.sizePercent()).isLessThan(0.5);
    assertThat(trial.rotationDeg()).isLessThan(0.2);
    assertThat(trial.isWronglyMirrored()).isFalse();
  }

  @Test
  void aConfigurationWithoutAPixelSizeGetsOneAndTheStageComesBack() {
    var core = new FakeCore();
    core.pixelSizeUm = 0;
    try (var rig =
        new Rig(core.connect("state:Wheel", null), Simulation.DEFAULT.travel(), Progress.NONE)) {
      rig.drives().moveBy(30, -20, 5);
      rig.habits().setOptics(new StageCalibration(rig).run().geometry());
      assertThat(rig.camera().toStage(100, 50).distance(160, 80)).isLessThan(0.8);
      assertThat(rig.drives().position()).isEqualTo(new Position(30, -20, 5));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "simulator.lamp=1, 2000, too little detail",
    "'travel.x={min_um: -40, max_um: 20}', 0, outside the limits"
  })
  void whatCannotBeMeasuredIsNotSaved(String change, int xUm, String cause) throws IOException {
    var profile = Simulations.profile(dir.resolve("profile.json"), 96, change);
    assertThat(
            Cli.run(
                    "pixel-size",
                    "--microscope",
                    profile,
                    "--x",
                    xUm,
                    "--output",
                    dir.resolve("new.json"))
                .err())
        .contains(cause);
    assertThat(dir.resolve("new.json")).doesNotExist();
  }

  /** A stage whose Y goes a tenth farther than it says. */
  public static class Stretched extends FakeCore {
    @Override
    public void setXYPosition(String stage, double x, double y) {
      super.setXYPosition(stage, x, 1.1 * y);
    }

    @Override
    public double getYPosition(String stage) {
      return super.getYPosition(stage) / 1.1;
    }
  }

  @Test
  void axesOfDifferentScalesAreRefused() {
    try (var rig =
        new Rig(
            new Stretched().connect("state:Wheel", null),
            Simulation.DEFAULT.travel(),
            Progress.NONE)) {
      assertThatThrownBy(new StageCalibration(rig)::run).hasMessageContaining("same scale");
      assertThat(rig.drives().position()).isEqualTo(new Position(0, 0, 0));
    }
  }
}
