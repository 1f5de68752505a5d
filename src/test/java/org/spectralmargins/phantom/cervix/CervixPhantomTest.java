package org.spectralmargins.phantom.cervix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.polarimetry.LightPath;
import org.spectralmargins.polarimetry.Reconstruction;
import org.spectralmargins.polarimetry.Signal;

class CervixPhantomTest {
  private static float[][] load(Cube cube) {
    return cube.load(Progress.Task.NONE);
  }

  private static double[] inClass(CervixPhantom phantom, int label, float[] map) {
    var labels = load(phantom.labels())[0];
    return IntStream.range(0, map.length)
        .filter(i -> labels[i] == label)
        .mapToDouble(i -> map[i])
        .toArray();
  }

  @Test
  void lesionsHaveLostTheirBirefringenceAndSpecimensDiffer() {
    var means = new ArrayList<Double>();
    for (int seed = 0; seed < 23; seed++) {
      var phantom = new CervixPhantom(seed, 64, 48);
      var truth = load(phantom.truth(550));
      double healthy =
          Arrays.stream(inClass(phantom, CervixPhantom.HEALTHY, truth[2])).average().orElseThrow();
      double lesion =
          Arrays.stream(inClass(phantom, CervixPhantom.CIN3, truth[2])).average().orElseThrow();
      assertThat(healthy).isGreaterThan(1.4 * lesion);
      assertThat(
              Arrays.stream(inClass(phantom, CervixPhantom.HEALTHY, truth[1])).min().orElseThrow())
          .isGreaterThan(0.7);
      means.add(healthy);
    }
    assertThat(Collections.max(means) - Collections.min(means)).isGreaterThan(10);
  }

  @Test
  void aSpecimenMayHoldOneClass() {
    assertThat(load(new CervixPhantom(1, 40, 30, 0).labels())[0]).containsOnly(0, 1);
    assertThat(load(new CervixPhantom(1, 40, 30, 1).labels())[0]).containsOnly(0, 2);
  }

  @Test
  void anExposureIsTheSameInAnyBlocksAndAnotherHasOtherNoise() {
    var specimen = new CervixPhantom(3, 40, 30).mueller(550);
    var counts = SimulatedPolarimeter.of(1).measure(specimen, 7);
    assertThat(counts.metadata().isSimulated()).isTrue();
    assertThat(counts.select(6).read(new Region(5, 9, 3, 1))[0])
        .containsExactly(Arrays.copyOfRange(load(counts)[6], 9 * 40 + 5, 9 * 40 + 8));
    assertThat(load(SimulatedPolarimeter.of(1).measure(specimen, 8))[6])
        .isNotEqualTo(load(counts)[6]);
  }

  @ParameterizedTest
  @EnumSource(LightPath.class)
  void theTrueStatesGiveBackTheSpecimen(LightPath geometry) {
    var specimen = new CervixPhantom(3, 40, 30).mueller(600);
    var instrument = new SimulatedPolarimeter(2, geometry, 0, 1);
    var signal = new Signal(instrument.measure(specimen, 0), instrument.dark(40, 30, 600), null);
    var measured =
        load(
            Reconstruction.of(
                    instrument.analyzer(40, 30, 600),
                    instrument.generator(40, 30, 600),
                    geometry.isBackscatter())
                .apply(signal.cube()));
    var expected = load(specimen);
    for (int k = 0; k < 16; k++) {
      assertThat(measured[k]).containsExactly(expected[k], within(1e-6f));
    }
  }
}
