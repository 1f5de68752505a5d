package org.spectralmargins.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.image.Region;
import org.spectralmargins.testing.Cubes;

class ScratchStoreTest {
  @ParameterizedTest
  @ValueSource(longs = {0, 1000, 1 << 20})
  void eachTileIsComputedOnceAndAnyRegionReadsBack(long heapBytes) {
    var cube = Cubes.of(20, 10, 3, (x, y, band) -> x == 3 ? Double.NaN : x + 0.1 * y - band);
    var computed = new AtomicInteger();
    var random = new Random(1);
    try (var store = new ScratchStore(heapBytes)) {
      var kept =
          store.keeping(
              cube.map(cube.metadata(), (band, samples, count) -> computed.addAndGet(count)), 8, 4);
      for (int i = 0; i < 200; i++) {
        int x = random.nextInt(20);
        int y = random.nextInt(10);
        var region = new Region(x, y, 1 + random.nextInt(20 - x), 1 + random.nextInt(10 - y));
        assertThat(
                Arrays.deepEquals(kept.select(1, 2).read(region), cube.select(1, 2).read(region)))
            .isTrue();
      }
      kept.read(kept.bounds());
    }
    assertThat(computed).hasValue(20 * 10 * 3);
  }
}
