package org.spectralmargins.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.learn.model.Patches;

class EngineTest {
  @Test
  @Timeout(60)
  void closingFailsEveryRequestThatIsStillWaiting() {
    var engine = new Engine(Progress.NONE);
    var answers = Stream.generate(() -> engine.send(new Request.Ping())).limit(5).toList();

    engine.close();

    for (var answer : answers) {
      assertThatThrownBy(answer::get)
          .isInstanceOf(WorkFailedException.class)
          .hasMessageContaining("closed");
    }
    assertThatThrownBy(() -> engine.send(new Request.Ping())).hasMessageContaining("closed");
  }

  /** Some of TensorFlow's operations have silently wrong gradients. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4})
  void theDenseNetworksGradientMatchesFiniteDifferences(int cellSide, @TempDir Path folder)
      throws IOException {
    var random = new Random(cellSide);
    var tiles = Patches.blank(2, 12 * cellSide, 3);
    IntStream.range(0, tiles.values().length)
        .forEach(i -> tiles.values()[i] = (float) random.nextGaussian());
    var targets = new float[2 * 144 * 2];
    IntStream.range(0, 2 * 144).forEach(cell -> targets[2 * cell + cell % 144 / 72] = 1f / 144);
    var recipe = new Recipe(Recipe.Optimizer.NESTEROV, 1, Map.of(), false, 2, Precision.FP32);
    var file = folder.resolve("weights");
    try (var engine = new Engine(Progress.NONE)) {
      engine.send(new Request.Create(new Blueprint.Dense(cellSide, 3, 2, 1, null), recipe)).get();
      Function<float[], Double> objective =
          weights -> {
            restore(engine, weights, file);
            var p = engine.send(new Request.Predict(Request.Tensor.of(tiles))).get();
            double entropy = 0;
            double both = 0;
            double either = 1e-3;
            for (int i = 0; i < p.length; i += 2) {
              entropy -= (targets[i] * Math.log(p[i]) + targets[i + 1] * Math.log(p[i + 1])) / 2;
              both += targets[i + 1] * p[i + 1];
              either += targets[i + 1] + targets[i] * p[i + 1];
            }
            return entropy - Blueprint.Dense.OVERLAP_WEIGHT * both / either;
          };
      // The weights come first in the file and their momentum after them. The last layer starts at
      // 0.
      var start = save(engine, file);
      int count = start.length / 2;
      IntStream.range(0, count).forEach(i -> start[i] += (float) (0.02 * random.nextGaussian()));
      restore(engine, start, file);
      engine.send(new Request.Step(Request.Tensor.of(tiles), targets, 1, 0)).get();
      var gradient = Arrays.copyOfRange(save(engine, file), count, 2 * count);

      for (int part = 0; part < 8; part++) {
        int from = part == 0 ? 0 : count >> (8 - part);
        int to = count >> (7 - part);
        double norm =
            Math.sqrt(IntStream.range(from, to).mapToDouble(i -> gradient[i] * gradient[i]).sum());
        var up = start.clone();
        var down = start.clone();
        for (int i = from; i < to; i++) {
          up[i] += (float) (0.002 * gradient[i] / norm);
          down[i] -= (float) (0.002 * gradient[i] / norm);
        }
        assertThat((objective.apply(up) - objective.apply(down)) / 0.004)
            .isCloseTo(norm, withinPercentage(3));
      }
    }
  }

  private static float[] save(Engine engine, Path file) throws IOException {
    engine.send(new Request.Save(file.toString())).get();
    var stored =
        ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
    var values = new float[stored.remaining()];
    stored.get(values);
    return values;
  }

  private static void restore(Engine engine, float[] values, Path file) {
    var bytes = ByteBuffer.allocate(Float.BYTES * values.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asFloatBuffer().put(values);
    try {
      Files.write(file, bytes.array());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    engine.send(new Request.Restore(file.toString())).get();
  }
}
