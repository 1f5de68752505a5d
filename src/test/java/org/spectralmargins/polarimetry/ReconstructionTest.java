package org.spectralmargins.polarimetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.polarimetry.calibration.EigenvalueCalibration;
import org.spectralmargins.testing.Cubes;

class ReconstructionTest {
  private static Cube image(List<double[]> matrices) {
    return Cubes.of(matrices.size(), 1, 16, (x, y, k) -> matrices.get(x)[k]);
  }

  @Test
  void eachPixelsOwnStatesAreInvertedWhateverTheirScaleAndCondition() {
    var random = new Random(4);
    var sample = Optics.retarder(50, 10);
    var analyzers = new ArrayList<double[]>();
    var generators = new ArrayList<double[]>();
    var intensities = new ArrayList<double[]>();
    for (int i = 0; i < 2000; i++) {
      // Small whole numbers and powers of two are exact in floats.
      double[] a = random.ints(16, -9, 10).asDoubleStream().toArray();
      double[] w = {1, 1, 1, 1, 1, 1, -1, -1, 1, -1, 1, -1, 1, -1, -1, 1};
      if (i % 100 == 0) {
        System.arraycopy(a, 0, a, 8, 4);
      }
      analyzers.add(Matrix4.scale(a, Math.scalb(1.0, random.nextInt(-50, 50))));
      generators.add(w);
      intensities.add(Matrix4.product(a, sample, w));
    }
    var result =
        Reconstruction.of(image(analyzers), image(generators), false).apply(image(intensities));
    var planes = result.load(Progress.Task.NONE);
    for (int i = 0; i < analyzers.size(); i++) {
      double condition = EigenvalueCalibration.condition(analyzers.get(i));
      for (int k = 0; k < 16; k++) {
        if (condition > 1e6) {
          assertThat(planes[k][i]).isNaN();
        } else if (condition < 1e4) {
          assertThat((double) planes[k][i]).isCloseTo(sample[k], within(3e-7 * condition));
        }
      }
    }
  }
}
