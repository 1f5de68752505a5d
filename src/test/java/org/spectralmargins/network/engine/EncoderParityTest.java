package org.spectralmargins.network.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.network.Encoder;
import org.spectralmargins.network.Fixtures;
import org.spectralmargins.network.huggingface.Hub;
import org.spectralmargins.network.huggingface.HuggingFaceFolder;
import org.tensorflow.Graph;
import org.tensorflow.Session;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.op.Ops;
import org.tensorflow.op.core.Placeholder;
import org.tensorflow.types.TFloat32;

/**
 * Every kind of encoder against transformers and timm, as scripts/fixtures/encoder_maps.py ran
 * them.
 */
class EncoderParityTest {
  private static final Path FIXTURES = Path.of("src/test/resources/encoders");

  private record Expected(int height, int width, int[] steps, float[][] maps) {}

  @ParameterizedTest
  @ValueSource(strings = {"dinov2", "registers", "resnet", "timm_placed", "timm_unplaced"})
  void withRandomWeights(String name) throws IOException {
    assertMatches(FIXTURES.resolve(name), name);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"timm/convnext_atto.d2_in1k", "microsoft/resnet-18", "facebook/dinov2-small"})
  void withRealWeights(String name) throws IOException {
    Path folder;
    try {
      folder = new Hub(System.getenv()).find(Path.of(name), Progress.NONE).folder();
    } catch (WorkFailedException offline) {
      folder = org.junit.jupiter.api.Assumptions.abort(offline.getMessage());
    }
    assertMatches(folder, name.replace("/", "--"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "timm/convnext_tiny.in12k_ft_in1k",
        "timm/resnet18.a1_in1k",
        "timm/resnet50.a1_in1k",
        "microsoft/resnet-50",
        "google/vit-base-patch16-224"
      })
  @org.junit.jupiter.api.condition.EnabledIfSystemProperty(
      named = "margins.everyEncoder",
      matches = "true",
      disabledReason = "they take 700 MB; set -Dmargins.everyEncoder")
  void withLargerRealWeights(String name) throws IOException {
    withRealWeights(name);
  }

  private static void assertMatches(Path path, String name) throws IOException {
    var expected =
        new Gson().fromJson(Files.readString(FIXTURES.resolve(name + ".json")), Expected.class);
    var picture = new float[expected.height * expected.width * 3];
    for (int i = 0; i < picture.length; i++) {
      picture[i] = Fixtures.value(0, i / 3 % expected.width, i / 3 / expected.width, i % 3);
    }
    var folder = new HuggingFaceFolder(path);
    try (var graph = new Graph();
        var session = new Session(graph);
        var tensor = Tensors.of(Shape.of(1, expected.height, expected.width, 3), picture)) {
      var tf = Ops.create(graph);
      var weights = new Weights(tf);
      var input = tf.placeholder(TFloat32.class, Placeholder.shape(Shape.of(-1, -1, -1, 3)));
      var runner = session.runner().feed(input, tensor);
      new EncoderNetwork(
              tf, new Layers(tf, weights), new Encoder(folder.architecture(), null, null))
          .maps(input)
          .forEach(runner::fetch);
      weights.assign(session, new Pretrained(folder.backbone(), false));
      var maps = Tensors.run(runner);
      assertThat(maps).hasSize(3);
      for (int map = 0; map < maps.size(); map++) {
        var wanted = expected.maps[map];
        var found = maps.get(map).values();
        assertThat(Resize.length(found.length, expected.steps[map])).isEqualTo(wanted.length);
        for (int i = 0; i < wanted.length; i++) {
          assertThat(found[i * expected.steps[map]])
              .as("map %s", map)
              .isCloseTo(wanted[i], within(1e-4f * Math.max(1, Math.abs(wanted[i]))));
        }
      }
    }
  }
}
