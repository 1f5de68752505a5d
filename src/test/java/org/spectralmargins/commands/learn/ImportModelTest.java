package org.spectralmargins.commands.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spectralmargins.image.Cube;
import org.spectralmargins.network.Fixtures;
import org.spectralmargins.testing.Announcements;
import org.spectralmargins.testing.Cli;
import org.spectralmargins.testing.Cubes;
import org.tensorflow.Graph;
import org.tensorflow.Operand;
import org.tensorflow.SavedModelBundle;
import org.tensorflow.Session;
import org.tensorflow.Signature;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.op.Ops;
import org.tensorflow.op.core.Placeholder;
import org.tensorflow.types.TFloat32;

class ImportModelTest {
  @TempDir Path folder;

  private Path model() {
    return folder.resolve("model.zip");
  }

  private Path save(Cube cube) {
    return Cubes.save(cube, folder.resolve("image.hdr"));
  }

  private Object[] importing(Path network, Path like, Object... more) {
    return Stream.concat(
            Stream.of(
                "import-model",
                "--input",
                network,
                "--like",
                like,
                "--patch",
                16,
                "--output",
                model()),
            Stream.of(more))
        .toArray();
  }

  private double[] detect(Path image) throws IOException {
    Cli.ok(
        "detect",
        "--input",
        image,
        "--model",
        model(),
        "--refine",
        false,
        "--output",
        folder.resolve("out"));
    return Cli.rowsOf(Files.readString(folder.resolve("out/patches.csv"))).stream()
        .mapToDouble(row -> Double.parseDouble(row.get("probability")))
        .toArray();
  }

  private static double sigmoid(double logit) {
    return 1 / (1 + Math.exp(-logit));
  }

  private static double[] expected(String kind) throws IOException {
    return Arrays.stream(Fixtures.logOdds(kind, "logits")).map(ImportModelTest::sigmoid).toArray();
  }

  private Path copyOf(String kind) throws IOException {
    var copy = Files.createDirectories(folder.resolve(kind));
    for (var name : List.of("config.json", "model.safetensors")) {
      Files.copy(Fixtures.folder(kind).resolve(name), copy.resolve(name));
    }
    return copy;
  }

  @Test
  void aTimeSformerGivesPyTorchsProbabilitiesAndRollout() throws IOException {
    var image = save(Fixtures.strip(9));
    assertThat(Cli.ok(importing(Fixtures.folder("timesformer"), image)).text("positive"))
        .isEqualTo("tumour");

    assertThat(detect(image)).containsExactly(expected("timesformer"), within(1e-5));
    var curve = assertRolloutMatches("timesformer", image, 3);
    assertThat(curve.rows())
        .extracting(row -> row.get("wavelength_nm"))
        .containsExactly("481.25", "575", "668.75");
  }

  @Test
  void aVitGivesPyTorchsRollout() throws IOException {
    var image = save(Fixtures.strip(3));
    Cli.ok(importing(Fixtures.folder("vit"), image));

    assertRolloutMatches("vit", image, 1);
  }

  private Cli assertRolloutMatches(String kind, Path image, int frames) throws IOException {
    var run =
        Cli.ok(
            "attention",
            "--input",
            image,
            "--model",
            model(),
            "--output",
            folder.resolve("maps.tif"));
    var maps = Cubes.samples(folder.resolve("maps.tif"));
    var rollout = Fixtures.expected(kind, "rollout");
    int tokens = 4 * frames;
    var shares = new double[frames];
    assertThat(maps).hasDimensions(frames, 64 * 16);
    for (int i = 0; i < rollout.length; i++) {
      int patch = i / tokens;
      double sum = IntStream.range(0, tokens).mapToDouble(t -> rollout[patch * tokens + t]).sum();
      int pixel = (i % 4 / 2 * 8 + 3) * 64 + patch * 16 + i % 2 * 8 + 3;
      assertThat((double) maps[i % tokens / 4][pixel])
          .isCloseTo(rollout[i] / sum * tokens, within(1e-4));
      shares[i % tokens / 4] += rollout[i] / sum / Fixtures.PATCHES;
    }
    assertThat(
            run.rows().stream()
                .mapToDouble(row -> Double.parseDouble(row.get("attention")))
                .toArray())
        .containsExactly(shares, within(1e-5));
    return run;
  }

  @Test
  void aStatedNormalisationIsAppliedAndNothingIsClipped() throws IOException {
    var network = copyOf("convnext");
    Files.writeString(
        network.resolve("preprocessor_config.json"),
        "{\"image_mean\": [0.1, 0.2, 0.3], \"image_std\": 1.25}");
    var image =
        save(
            Cubes.of(
                64,
                16,
                3,
                (x, y, band) -> 0.1 * (band + 1) + 1.25 * Fixtures.value(x / 16, x % 16, y, band)));
    Cli.ok(importing(network, image));

    assertThat(detect(image)).containsExactly(expected("convnext"), within(1e-5));
    assertThat(Cli.refused("attention", "--input", image, "--model", model()))
        .contains("convnext", "attention");
  }

  @Test
  void bf16StaysNearFp32() throws IOException {
    var image = save(Fixtures.strip(3));
    Cli.ok(importing(Fixtures.folder("vit"), image, "--precision", "bf16"));

    assertThat(detect(image)).containsExactly(expected("vit"), within(0.02));
  }

  @Test
  void aCrashInTheTrialOfBf16LeavesFp32() throws IOException {
    var image = save(Fixtures.strip(3));
    Cli.ok(importing(Fixtures.folder("vit"), image, "--precision", "bf16"));
    var earlier = ProcessHandle.current().children().toList();
    var crashing =
        new Announcements() {
          @Override
          public void update(String task, double fraction) {
            if (task.equals("Waiting for TensorFlow") && text().isEmpty()) {
              ProcessHandle.current()
                  .children()
                  .filter(child -> !earlier.contains(child))
                  .forEach(ProcessHandle::destroyForcibly);
            }
          }
        };

    var run = crashing.run("detect", "--input", image, "--model", model(), "--refine", false);

    assertThat(run.status()).as(run.err()).isZero();
    assertThat(crashing.text()).contains("bf16 failed a trial");
  }

  @ParameterizedTest
  @CsvSource({
    "'\"vit\"', '\"bert\"', bert",
    "'\"gelu\"', '\"relu\"', hidden_act",
    "'_heads\": 2', '_heads\": \"many\"', num_attention_heads",
    "'\"num_hidden_layers\": 3', '\"num_hidden_layers\": 4', is missing",
    "'\"image_size\": 16', '\"image_size\": 32', has the shape",
    "'\"num_channels\": 3', '\"num_channels\": 5', takes 5 bands",
    "'\"normal\"', '\"cancer\"', \"positive\"",
    "'{', '[', not valid JSON"
  })
  void aConfigurationThatDoesNotFitIsRefused(String text, String replacement, String cause)
      throws IOException {
    var config = copyOf("vit").resolve("config.json");
    Files.writeString(config, Files.readString(config).replace(text, replacement));

    assertThat(Cli.refused(importing(config.getParent(), save(Fixtures.strip(3))))).contains(cause);
    assertThat(model()).doesNotExist();
  }

  @Test
  void damagedWeightsAreRefusedAndNoInputIsOverwritten() throws IOException {
    var weights = copyOf("vit").resolve("model.safetensors");
    var like = save(Fixtures.strip(3));
    var command = importing(weights.getParent(), like);
    assertThat(
            Cli.refused(
                "import-model",
                "--input",
                weights.getParent(),
                "--like",
                like,
                "--output",
                weights))
        .contains("is an input");

    var bytes = Files.readAllBytes(weights);
    Files.write(weights, Arrays.copyOf(bytes, bytes.length - 1));
    assertThat(Cli.refused(command)).contains("model.safetensors", "cut short");
    Files.writeString(weights, "version 1\noid sha256:0\nsize 1\n");
    assertThat(Cli.refused(command)).contains("Git LFS");
    Files.delete(weights);
    assertThat(Cli.refused(command)).contains("no weights");
    assertThat(Cli.refused(importing(folder, like))).contains("config.json", "saved_model.pb");
  }

  /** Its layers get the mean of each of three channels. */
  private Path savedModel(
      long batch, long side, BiFunction<Ops, Operand<TFloat32>, Operand<TFloat32>> layers)
      throws IOException {
    var target = folder.resolve("saved");
    try (var graph = new Graph();
        var session = new Session(graph)) {
      var tf = Ops.create(graph);
      var input = tf.placeholder(TFloat32.class, Placeholder.shape(Shape.of(batch, side, side, 3)));
      var output = layers.apply(tf, tf.math.mean(input, tf.constant(new int[] {1, 2})));
      var signature = Signature.builder().input("image", input).output("score", output).build();
      SavedModelBundle.exporter(target.toString())
          .withSession(session)
          .withSignature(signature)
          .export();
    }
    return target;
  }

  @Test
  void aSavedModelOfAnySideMayGiveOneLogitAPatch() throws IOException {
    var network =
        savedModel(
            1,
            25,
            (tf, means) -> tf.linalg.matMul(means, tf.constant(new float[][] {{-3}, {0}, {1}})));
    var image = save(Cubes.of(32, 16, 3, (x, y, band) -> 0.2 * (band + 1)));
    var run = Cli.ok(importing(network, image, "--classes", "benign, malignant"));

    assertThat(run.err()).contains("logits");
    assertThat(detect(image)).containsExactly(new double[] {0.5, 0.5}, within(1e-5));
  }

  @Test
  void aSavedModelOfThreeChannelsSeesTheColoursOfACube() throws IOException {
    var network =
        savedModel(-1, -1, (tf, means) -> tf.nn.softmax(tf.math.mul(means, tf.constant(5f))));
    var image = save(Cubes.of(16, 16, 12, (x, y, band) -> 0.1 + 0.05 * band));
    assertThat(Cli.refused(importing(network, image))).contains("\"positive\"");
    Cli.ok(importing(network, image, "--positive", 0));

    Cli.ok("rgb", "--input", image, "--output", folder.resolve("rgb.png"));
    var odds =
        Arrays.stream(Cubes.samples(folder.resolve("rgb.png")))
            .mapToDouble(plane -> Math.exp(5 * plane[0] / 255))
            .toArray();
    assertThat(detect(image))
        .containsExactly(new double[] {odds[0] / Arrays.stream(odds).sum()}, within(0.005));
  }

  @ParameterizedTest
  @ValueSource(strings = {"WriteFile", "ReadFile", "MatchingFiles", "SaveV2", "RestoreV2"})
  void aGraphThatTouchesFilesIsRefused(String operation) throws IOException {
    var file = folder.resolve("touched");
    var network =
        savedModel(
            -1,
            16,
            (tf, means) -> {
              var path = tf.constant(file.toString());
              var names = tf.constant(java.nio.charset.StandardCharsets.UTF_8, new String[] {""});
              org.tensorflow.op.Op effect =
                  switch (operation) {
                    case "WriteFile" -> tf.io.writeFile(path, path);
                    case "ReadFile" -> tf.io.readFile(path);
                    case "MatchingFiles" -> tf.io.matchingFiles(path);
                    case "SaveV2" -> tf.train.save(path, names, names, List.of(means));
                    default -> tf.train.restore(path, names, names, List.of(TFloat32.class));
                  };
              return tf.withControlDependencies(effect).nn.softmax(means);
            });

    assertThat(Cli.refused(importing(network, save(Fixtures.strip(3)), "--positive", 1)))
        .contains(operation, "files");
    assertThat(folder.toFile().list())
        .noneMatch(name -> name.startsWith("touched") || name.endsWith(".zip"));
  }
}
