package org.spectralmargins.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.image.Progress;
import org.spectralmargins.learn.model.Patches;
import org.spectralmargins.network.huggingface.HuggingFaceFolder;

/** The three networks against Python's transformers. */
class TransformersParityTest {
  @AutoClose private static final Engine ENGINE = new Engine(Progress.NONE);

  private static Request.Tensor create(String kind, boolean adapted, boolean frozen, int partSize) {
    var folder = new HuggingFaceFolder(Fixtures.folder(kind));
    var architecture = folder.architecture();
    int bands = adapted ? 7 : folder.frames() * folder.channels();
    if (adapted && kind.equals("timesformer")) {
      architecture = ((Architecture.Transformer) architecture).withFrameBands(1);
      bands = 5;
    }
    int side = adapted ? 2 * Fixtures.SIDE : Fixtures.SIDE;
    var network = new Blueprint.Published(architecture, side, Normalisation.none(bands), 2);
    var recipe =
        new Recipe(
            Recipe.Optimizer.NESTEROV, 1, folder.weights(), frozen, partSize, Precision.FP32);
    ENGINE.send(new Request.Create(network, recipe)).get();
    var patches = Patches.blank(Fixtures.PATCHES, side, bands);
    for (int i = 0; i < patches.values().length; i++) {
      int pixel = i / bands;
      patches.values()[i] =
          Fixtures.value(pixel / side / side, pixel % side, pixel / side % side, i % bands);
    }
    return Request.Tensor.of(patches);
  }

  private static double[] logOdds(Request.Tensor patches) {
    var p = ENGINE.send(new Request.Predict(patches)).get();
    return IntStream.range(0, patches.count())
        .mapToDouble(i -> Math.log(p[2 * i + 1] / p[2 * i]))
        .toArray();
  }

  private static float step(Request.Tensor patches) {
    return ENGINE.send(new Request.Step(patches, new float[] {1, 0, 0, 1, 0, 1, 1, 0}, 1, 0.01f))
        .get()[0];
  }

  /** A batch of four in parts of three and one must train as the whole batch does. */
  @ParameterizedTest
  @CsvSource({"timesformer, 4", "vit, 3", "convnext, 3"})
  void logitsAndTenStepsMatch(String kind, int partSize) throws IOException {
    var patches = create(kind, false, false, partSize);

    assertThat(logOdds(patches)).containsExactly(Fixtures.logOdds(kind, "logits"), within(1e-5));
    ENGINE.send(new Request.Rehearse(patches, 8)).get();
    for (float loss : Fixtures.expected(kind, "losses")) {
      assertThat(step(patches)).isCloseTo(loss, within(1e-5f));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"timesformer", "vit", "convnext"})
  void aWidenedStemAndResizedEmbeddingsMatch(String kind) throws IOException {
    assertThat(logOdds(create(kind, true, true, 4)))
        .containsExactly(Fixtures.logOdds(kind, "adapted"), within(1e-5));
  }

  @Test
  void aFrozenBackboneStaysAsItIs(@TempDir Path folder) throws IOException {
    var patches = create("vit", false, true, 4);
    ENGINE.send(new Request.Save(folder.resolve("before").toString())).get();

    step(patches);

    ENGINE.send(new Request.Save(folder.resolve("after").toString())).get();
    // The head's weights and their momentum come last.
    var vit =
        (Architecture.Transformer) new HuggingFaceFolder(Fixtures.folder("vit")).architecture();
    long head = 2L * Float.BYTES * (2 * vit.width() + 2);
    long size = Files.size(folder.resolve("before"));
    assertThat(Files.mismatch(folder.resolve("before"), folder.resolve("after")))
        .isBetween(size - head, size - head / 2);
  }

  /** At a rate of zero only the momentum changes, and it takes the first gradient as it is. */
  @Test
  void fineTuningStartsUndecidedAndLimitsItsGradient(@TempDir Path folder) throws IOException {
    var patches = create("convnext", false, false, 4);
    var stored = new HuggingFaceFolder(Fixtures.folder("convnext"));
    var network =
        new Blueprint.Published(
            stored.architecture(), Fixtures.SIDE, Normalisation.none(stored.channels()), 2);
    new Recipe(Recipe.Optimizer.NESTEROV, 1, stored.backbone(), false, 4, Precision.FP32)
        .create(ENGINE, network)
        .get();
    assertThat(logOdds(patches)).containsOnly(0);
    var before = state(folder.resolve("before"));
    ENGINE
        .send(new Request.Step(patches, new float[] {1e4f, 0, 1e4f, 0, 1e4f, 0, 1e4f, 0}, 1, 0))
        .get();
    var after = state(folder.resolve("after"));
    double squares =
        IntStream.range(0, before.limit())
            .mapToDouble(i -> Math.pow(after.get(i) - before.get(i), 2))
            .sum();
    assertThat(Math.sqrt(squares)).isCloseTo(10, within(1e-3));
  }

  private static FloatBuffer state(Path file) throws IOException {
    ENGINE.send(new Request.Save(file.toString())).get();
    return ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
  }
}
