package org.spectralmargins.commands.polarimetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;

/** Lists of matrices as images, and the maps that the command line makes of them. */
final class Matrices {
  private Matrices() {}

  /** An image of one row, with unnamed channels. */
  static Cube image(List<double[]> matrices) {
    return image(matrices.size(), 1, matrices.get(0).length, (x, y, k) -> matrices.get(x)[k]);
  }

  static Cube image(int width, int height, int channels, Cubes.Formula formula) {
    var cube = Cubes.of(width, height, channels, formula);
    var numbered = IntStream.range(0, channels).mapToObj(Channel::numbered).toList();
    return cube.withMetadata(cube.metadata().withChannels(numbered));
  }

  static Map<String, float[]> decompose(Path folder, List<double[]> matrices, Object... options) {
    return decompose(folder, Cubes.save(image(matrices), folder.resolve("matrices.hdr")), options);
  }

  static Map<String, float[]> decompose(Path folder, Path input, Object... options) {
    var output = folder.resolve(UUID.randomUUID() + ".hdr");
    Cli.ok(with(options, "decompose", "--input", input, "--output", output));
    return byName(output);
  }

  static Object[] with(Object[] last, Object... first) {
    return Stream.concat(Stream.of(first), Stream.of(last)).toArray();
  }

  static Map<String, float[]> byName(Path file) {
    var cube = CubeFiles.open(file);
    var planes = cube.load(Progress.Task.NONE);
    var maps = new LinkedHashMap<String, float[]>();
    cube.metadata().channels().forEach(channel -> maps.put(channel.name(), planes[maps.size()]));
    return maps;
  }

  /** Compares within the tolerances of float input. NaN must be NaN, and axes repeat at 180. */
  static void assertMap(
      Map<String, float[]> maps, String name, int pixel, double expected, Object label) {
    double actual = maps.get(name)[pixel];
    var that = "%s of %s is %s, not %s".formatted(name, label, actual, expected);
    if (Double.isNaN(expected)) {
      assertThat(actual).as(that).isNaN();
    } else if (name.matches(".*azimuth_deg|optical_rotation_deg")) {
      assertThat(Math.IEEEremainder(actual - expected, 180)).as(that).isCloseTo(0, within(0.01));
    } else {
      assertThat(actual).as(that).isCloseTo(expected, within(name.endsWith("_deg") ? 0.01 : 1e-4));
    }
  }

  static Path table(Path file, double[] matrix, int columns) throws IOException {
    return Files.write(
        file,
        IntStream.range(0, matrix.length / columns)
            .mapToObj(
                row ->
                    Arrays.stream(matrix, row * columns, (row + 1) * columns)
                        .mapToObj(Double::toString)
                        .collect(Collectors.joining(",")))
            .toList());
  }

  static double median(float[] values) {
    var sorted = values.clone();
    Arrays.sort(sorted);
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2.0;
  }
}
