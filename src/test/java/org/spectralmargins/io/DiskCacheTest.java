package org.spectralmargins.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.spectralmargins.testing.Cubes;

class DiskCacheTest {
  @Test
  void aBlockIsComputedOnce() {
    var cube = Cubes.of(20, 10, 3, (x, y, band) -> x == 3 ? Double.NaN : x + 0.1 * y - band);
    var computed = new AtomicInteger();
    try (var cache =
        new DiskCache(
            cube.map(cube.metadata(), (band, samples, count) -> computed.addAndGet(count)))) {
      for (int pass = 0; pass < 3; pass++) {
        for (var tile : cube.bounds().tiles(8, 4)) {
          assertThat(Arrays.deepEquals(cache.cube().read(tile), cube.read(tile))).isTrue();
        }
      }
    }
    assertThat(computed).hasValue(20 * 10 * 3);
  }
}
