package org.spectralmargins.polarimetry;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.phantom.cervix.CervixPhantom;
import org.spectralmargins.phantom.cervix.SimulatedPolarimeter;
import org.spectralmargins.polarimetry.decomposition.Decompositions;
import org.spectralmargins.polarimetry.decomposition.NegativeDeterminant;
import org.spectralmargins.testing.Cubes;

class AllocationTest {
  private static final int SIDE = 128;

  @Test
  void noOperatorAllocatesForEachPixel() {
    var instrument = SimulatedPolarimeter.of(1);
    var signal =
        new Signal(
                held(instrument.measure(new CervixPhantom(1, SIDE, SIDE).mueller(550), 0)),
                held(instrument.dark(SIDE, SIDE, 550)),
                null)
            .cube();
    var matrices =
        Reconstruction.of(
                held(instrument.analyzer(SIDE, SIDE, 550)),
                held(instrument.generator(SIDE, SIDE, 550)),
                true)
            .apply(signal);
    var unphysical = Cubes.of(SIDE, SIDE, 16, (x, y, k) -> k == 0 ? 1 : k % 5 == 0 ? 1.1 : 0);
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    for (var cube :
        List.of(
            Decompositions.polarAndEigenvalues(matrices, NegativeDeterminant.FLIP_SMALLEST, false),
            Decompositions.symmetric(matrices),
            Decompositions.differential(matrices),
            Decompositions.nearestPhysical(unphysical))) {
      var reader = cube.reader();
      var planes = new float[cube.channelCount()][SIDE * SIDE];
      reader.read(cube.bounds(), 0, planes);
      long before = threads.getCurrentThreadAllocatedBytes();
      reader.read(cube.bounds(), 0, planes);
      // The smallest object has 16 bytes.
      assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(8L * SIDE * SIDE);
    }
  }

  private static Cube held(Cube cube) {
    return cube.inMemory(Progress.Task.NONE);
  }
}
