package org.spectralmargins.spectral;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.testing.Cubes;

/**
 * Files of counts take a short way, which must give just what the careful way gives from memory.
 */
class CountDividerTest {
  @ParameterizedTest
  @CsvSource({"4095, 4000", "4095, 4200", "65535, 30000", "65535, 65535", "300, 310"})
  void filesAndMemoryAgreeExactly(int saturation, int brightest, @TempDir Path folder) {
    var random = new Random(brightest);
    var raw =
        Cubes.counts(
            37, 900, 3, (x, y, band) -> random.nextInt(band == 0 ? brightest / 2 : brightest + 1));
    var white =
        Cubes.counts(
            37, 900, 3, (x, y, band) -> y == 800 ? 20 + x % 5 : brightest * (0.8 + 0.1 * band));
    var dark = Cubes.counts(37, 900, 3, (x, y, band) -> 20);
    var stored =
        Stream.of(raw, white, dark)
            .map(
                cube ->
                    CubeFiles.open(Cubes.save(cube, folder.resolve(UUID.randomUUID() + ".hdr"))))
            .toList();
    var careful = new FlatField(raw.withSaturation(saturation), white, dark);
    var quick =
        new FlatField(stored.get(0).withSaturation(saturation), stored.get(1), stored.get(2));

    var expected = careful.transmittance().load(Progress.Task.NONE);
    assertThat(Arrays.deepEquals(quick.transmittance().load(Progress.Task.NONE), expected))
        .isTrue();
    assertThat(quick.saturatedSamples()).isEqualTo(careful.saturatedSamples());
    assertThat(quick.invalidSamples()).isEqualTo(careful.invalidSamples()).isPositive();
  }
}
