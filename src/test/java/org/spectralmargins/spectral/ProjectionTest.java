package org.spectralmargins.spectral;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Progress;
import org.spectralmargins.testing.Cubes;

class ProjectionTest {
  private static final int BANDS = 13;

  private final double[] weights = new Random(3).doubles(BANDS, -1, 1).toArray();
  private final Projection projection =
      new Projection(List.of(Channel.named("sum")), new double[][] {weights});

  private void assertProjects(Cubes.Formula stored, Cubes.Formula meant) {
    var found = projection.apply(Cubes.of(100, 90, BANDS, stored)).load(Progress.Task.NONE)[0];
    var expected =
        Cubes.of(
            100,
            90,
            1,
            (x, y, only) ->
                IntStream.range(0, BANDS).mapToDouble(b -> weights[b] * meant.at(x, y, b)).sum());
    assertThat(found).containsExactly(expected.read(expected.bounds())[0], within(1e-5f));
  }

  @Test
  void bandsAreClippedAndSummed() {
    Cubes.Formula wide = (x, y, band) -> 1.5 * Math.sin(x + 0.3 * y * band);
    assertProjects(wide, (x, y, band) -> Math.max(0, Math.min(1, wide.at(x, y, band))));
  }

  @Test
  void gapsAreFilledFromTheNeighbouringBands() {
    Cubes.Formula ramp = (x, y, band) -> x / 400.0 + band / 20.0;
    assertProjects(
        (x, y, band) -> y % 50 == 3 && (band == 4 || band == 5) ? Double.NaN : ramp.at(x, y, band),
        ramp);
    assertProjects(
        (x, y, band) -> band == 0 || band == BANDS - 1 ? Double.NaN : ramp.at(x, y, band),
        (x, y, band) -> ramp.at(x, y, Math.max(1, Math.min(BANDS - 2, band))));
  }

  @Test
  void aPixelThatLacksOverAQuarterOfItsBandsIsUnknown() {
    var cube = Cubes.of(BANDS + 1, 1, BANDS, (x, y, band) -> band < x ? Double.NaN : 0.5);
    var found = projection.apply(cube).read(cube.bounds())[0];
    for (int missing = 0; missing <= BANDS; missing++) {
      assertThat(Float.isNaN(found[missing])).isEqualTo(missing > 3);
    }
  }
}
