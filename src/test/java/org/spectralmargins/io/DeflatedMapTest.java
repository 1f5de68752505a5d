package org.spectralmargins.io;

import static org.assertj.core.api.Assertions.assertThat;

import ij.io.Opener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.stack.ImagePlusCubes;
import org.spectralmargins.io.stack.TiffStack;
import org.spectralmargins.testing.Cubes;

class DeflatedMapTest {
  @ParameterizedTest
  @CsvSource({"FLOAT32, 2", "UINT16, 1", "UINT8, 1"})
  void imageJAndWeReadItBackWhole(SampleType type, int channels, @TempDir Path folder)
      throws IOException {
    var values = Cubes.of(701, 403, channels, (x, y, c) -> (x / 16 * 7 + y / 16 * 3 + c) % 200);
    var map =
        values.withMetadata(values.metadata().withEncoding(Encoding.of(type)).withPixelSizeUm(0.5));
    var file = folder.resolve("map.tif");
    TiffStack.writeMap(map, file, Progress.Task.NONE);

    assertThat(Files.size(file)).isLessThan(map.pixelCount() * channels * type.bytes() / 3);
    var expected = map.load(Progress.Task.NONE);
    assertThat(Arrays.deepEquals(Cubes.samples(file), expected)).isTrue();
    var image = new Opener().openImage(file.toString());
    assertThat(Arrays.deepEquals(ImagePlusCubes.toCube(image).load(Progress.Task.NONE), expected))
        .isTrue();
    assertThat(image.getCalibration().pixelWidth).isEqualTo(0.5);
  }
}
