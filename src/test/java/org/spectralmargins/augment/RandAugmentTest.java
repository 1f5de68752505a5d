package org.spectralmargins.augment;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.testing.Cubes;

class RandAugmentTest {
  private static final int WIDTH = 150;
  private static final int HEIGHT = 131;
  private static final Cube CUBE =
      Cubes.of(
          WIDTH, HEIGHT, 6, (x, y, b) -> 0.5 + 0.4 * Math.sin(x * 0.3 + b) * Math.cos(y * 0.2));

  private static float[][] patch(RandAugment augment, Cube cube, long number) {
    var planes = cube.read(cube.bounds());
    augment.apply(planes, WIDTH, HEIGHT, number);
    return planes;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCubeInTilesEqualsThePatchAndStaysInRange(boolean rgb) {
    var picture = CUBE.select(0, 1, 2);
    var cube =
        rgb ? picture.withMetadata(CUBE.metadata().deriveRgb().withEncoding(Encoding.FLOAT)) : CUBE;
    var augment = new RandAugment(Preset.PUBLISHED, cube.metadata(), 1);
    for (int number = 0; number < 80; number++) {
      var whole = patch(augment, cube, number);
      var tiled = augment.apply(cube, number).read(cube.bounds());
      int apart = 0;
      int outside = 0;
      for (int band = 0; band < whole.length; band++) {
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
          apart += Math.abs(whole[band][i] - tiled[band][i]) < 2e-3 ? 0 : 1;
          outside += whole[band][i] >= 0 && whole[band][i] <= 1 ? 0 : 1;
        }
      }
      // A rounding error may tip a picture's pixel into the next 8-bit level.
      assertThat(apart).as("%s", augment.draw(number)).isLessThanOrEqualTo(rgb ? 5 : 0);
      assertThat(outside).as("%s", augment.draw(number)).isZero();
    }
  }

  @Test
  void threadsAndOrderChangeNoDraw() {
    var augment = new RandAugment(Preset.DEFAULT, CUBE.metadata(), 7);
    IntUnaryOperator hash = number -> Arrays.deepHashCode(patch(augment, CUBE, number));
    assertThat(IntStream.range(0, 30).parallel().map(hash).toArray())
        .isEqualTo(IntStream.range(0, 30).map(hash).toArray());
    assertThat(new RandAugment(Preset.DEFAULT, CUBE.metadata(), 8).draw(0))
        .isNotIn(augment.draw(0), augment.draw(1));
  }

  @Test
  void drawsAllElevenOperationsEquallyOften() {
    var augment = new RandAugment(Preset.PUBLISHED, CUBE.metadata(), 3);
    var counts =
        IntStream.range(0, 11_000)
            .boxed()
            .flatMap(number -> augment.draw(number).stream())
            .collect(Collectors.groupingBy(Change::operation, Collectors.counting()));
    assertThat(counts.values()).hasSize(11).allMatch(count -> Math.abs(count - 3000) < 200);
  }

  @Test
  void noneChangesNothing() {
    assertThat(patch(new RandAugment(Preset.NONE, CUBE.metadata(), 1), CUBE, 5))
        .isDeepEqualTo(CUBE.read(CUBE.bounds()));
  }
}
