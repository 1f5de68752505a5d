package org.spectralmargins.phantom.slide;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.testing.Cubes;

class SimulatedCameraTest {
  private final SimulatedCamera camera = new SimulatedCamera(5);

  @Test
  void referencesUndoLampVignettingAndDarkCurrent() {
    var scene = Cubes.of(64, 64, 6, (x, y, band) -> 0.1 + x / 80.0);
    var truth = scene.read(scene.bounds());
    var raw = camera.expose(scene).read(scene.bounds());
    var white = camera.white(scene).read(scene.bounds());
    var dark = camera.dark(scene).read(scene.bounds());
    for (int band = 0; band < 6; band++) {
      double bias = 0;
      for (int i = 0; i < 64 * 64; i++) {
        double found = (raw[band][i] - dark[band][i]) / (white[band][i] - dark[band][i]);
        assertThat(found).isCloseTo(truth[band][i], within(0.06));
        bias += (found - truth[band][i]) / (64 * 64);
      }
      assertThat(bias).isCloseTo(0, within(0.001));
    }
    int centre = 32 * 64 + 32;
    assertThat(white[3][0]).isLessThan(0.85f * white[3][centre]);
    assertThat(white[0][centre]).isLessThan(0.6f * white[4][centre]);
    assertThat(dark[0][centre]).isBetween(80f, 120f);
  }

  @Test
  void theVarianceOfShotNoiseGrowsWithTheLight() {
    assertThat(variance(0.9) / variance(0.2)).isBetween(3.3, 4.5);
  }

  private double variance(double transmittance) {
    var scene = Cubes.of(100, 100, 2, (x, y, band) -> transmittance);
    var first = camera.expose(scene.withName("first")).read(scene.bounds())[1];
    var second = camera.expose(scene.withName("second")).read(scene.bounds())[1];
    return IntStream.range(0, first.length)
        .mapToDouble(i -> Math.pow(first[i] - second[i], 2))
        .sum();
  }

  @Test
  void glassStaysBelowSaturationAndBrighterLightIsClipped() {
    double[] bands = DoubleStream.iterate(380, nm -> nm <= 1000, nm -> nm + 20).toArray();
    var glass = new SimulatedSlide(0, 10, 10).transmittance(50, 50, 9, 9, 1, bands);
    for (int seed = 0; seed < 30; seed++) {
      for (var plane : new SimulatedCamera(seed).expose(glass).read(glass.bounds())) {
        assertThat(plane[40]).isBetween(150f, 3900f);
      }
    }
    var glare = camera.expose(Cubes.of(4, 4, 2, (x, y, band) -> 20));
    assertThat(glare.read(glare.bounds())[0]).containsOnly(4095);
    assertThat(glare.metadata().isSimulated()).isTrue();
    assertThat(glare.metadata().encoding())
        .isEqualTo(Encoding.of(SampleType.UINT16).withSaturation(4095));
  }

  @Test
  void noiseIsTheSameInAnyBlocksAndThreads() {
    var raw = camera.expose(Cubes.of(300, 200, 3, (x, y, band) -> 0.5));
    var part = new Region(17, 31, 40, 90);
    assertThat(raw.inMemory(Progress.Task.NONE).read(part)).isDeepEqualTo(raw.read(part));
  }
}
