package org.spectralmargins.network.huggingface;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.network.Architecture;
import org.spectralmargins.network.Normalisation;
import org.spectralmargins.network.StoredWeight;

/** A network as transformers or timm saves it: config.json and safetensors files. */
public final class HuggingFaceFolder {
  public static final String CONFIG = "config.json";
  static final String PREPROCESSOR = "preprocessor_config.json";
  private static final List<String> PREPROCESSORS = List.of(PREPROCESSOR, "video_" + PREPROCESSOR);

  /**
   * By transformers' type or by timm's name. timm's other ResNets and ViTs differ in ways that
   * their weights do not show.
   */
  private static final Map<String, String> KINDS =
      Map.of(
          "timesformer", "timesformer",
          "vit", "vit|dinov2(_with_registers)?|vit_[a-z]+_patch\\d+(_reg\\d+)?(_\\d+|_dinov2)",
          "convnext", "convnext(_[a-z]+)?",
          "resnet", "resnet\\d*");

  private final Path path;
  private final Config config;
  private final Architecture architecture;
  private final Map<String, StoredWeight> weights;

  public HuggingFaceFolder(Path path) {
    if (!Files.isRegularFile(path.resolve(CONFIG))) {
      throw new BadInputException(
          path + " is not a Hugging Face folder: it has no " + CONFIG + ".");
    }
    this.path = path;
    config = Config.read(path.resolve(CONFIG));
    String type = config.text("model_type", config.text("architecture", ""));
    String kind =
        KINDS.keySet().stream()
            .filter(each -> type.matches(KINDS.get(each)))
            .findFirst()
            .orElseThrow(
                () ->
                    new BadInputException(
                        "%s describes a model of type \"%s\"; only ResNet, ConvNeXt, ViT, DINOv2 and TimeSformer can be read."
                            .formatted(config.file(), type)));
    String activation = kind.equals("resnet") ? "relu" : "gelu";
    config.require(config.text("hidden_act", activation).equals(activation), "hidden_act");
    Map<String, StoredWeight> stored = new HashMap<>();
    FileNames.list(path).stream()
        .filter(file -> holdsWeights(FileNames.name(file)))
        .map(Safetensors::index)
        .forEach(stored::putAll);
    if (stored.isEmpty()) {
      throw withoutWeights(path);
    }
    weights =
        isTimm() ? WeightNames.ofTimm(stored, kind) : WeightNames.ofTransformers(stored, type);
    architecture = new WeightShapes(config, weights).architecture(kind, isTimm());
  }

  static boolean holdsWeights(String file) {
    return file.matches("model(-\\d+-of-\\d+)?\\.safetensors");
  }

  /** Python's libraries need the index of shards too. */
  static boolean isRead(String file) {
    return holdsWeights(file)
        || PREPROCESSORS.contains(file)
        || List.of(CONFIG, "model.safetensors.index.json").contains(file);
  }

  static BadInputException withoutWeights(Object source) {
    return new BadInputException(
        source
            + " has no weights in model.safetensors, and pickles such as pytorch_model.bin are not"
            + " read; load it in Python, call save_pretrained (or timm's save_for_hf), and give"
            + " that folder.");
  }

  private boolean isTimm() {
    return !config.json().has("model_type");
  }

  public Path path() {
    return path;
  }

  public Architecture architecture() {
    return architecture;
  }

  public int side() {
    // DINOv2 states the side of its last, brief training.
    int side =
        config.text("model_type", "").startsWith("dinov2") ? 224 : config.size("image_size", 224);
    config.require(side >= architecture.stridePx() && side <= 1024, "image_size");
    return side;
  }

  /** The channels of an image, or of one of TimeSformer's frames. */
  public int channels() {
    return config.size("num_channels", 3);
  }

  public int frames() {
    return architecture.kind().equals("timesformer") ? config.size("num_frames", 8) : 1;
  }

  /** None if it has no head. */
  public List<String> classes() {
    StoredWeight head = weights.get(Architecture.HEAD + ".bias");
    int count = head == null || head.shape().length != 1 ? 0 : (int) head.shape()[0];
    return IntStream.range(0, count)
        .mapToObj(i -> config.part("id2label").text(Integer.toString(i), "LABEL_" + i))
        .toList();
  }

  public Map<String, StoredWeight> weights() {
    return Map.copyOf(weights);
  }

  /** The weights without the head. */
  public Map<String, StoredWeight> backbone() {
    Map<String, StoredWeight> backbone = new HashMap<>(weights);
    backbone.keySet().removeIf(name -> name.startsWith(Architecture.HEAD));
    return backbone;
  }

  /** What its preprocessor does to values from 0 to 1, if it has one that normalises. */
  public Optional<Normalisation> normalisation() {
    if (isTimm()) {
      return Optional.of(config.part("pretrained_cfg"))
          .filter(settings -> settings.numbers("mean").length > 0)
          .map(settings -> normalisationIn(settings, ""));
    }
    return PREPROCESSORS.stream()
        .map(path::resolve)
        .filter(Files::exists)
        .findFirst()
        .map(Config::read)
        .filter(
            settings ->
                settings.flag("do_normalize", true) && settings.numbers("image_mean").length > 0)
        .map(settings -> normalisationIn(settings, "image_"));
  }

  private Normalisation normalisationIn(Config settings, String prefix) {
    float[] means = settings.numbers(prefix + "mean");
    float[] deviations = settings.numbers(prefix + "std");
    settings.require(fits(means, mean -> Math.abs(mean) <= 2), prefix + "mean");
    settings.require(fits(deviations, deviation -> deviation > 0), prefix + "std");
    return new Normalisation(means, deviations);
  }

  private boolean fits(float[] values, DoublePredicate test) {
    return List.of(1, channels(), channels() * frames()).contains(values.length)
        && IntStream.range(0, values.length).allMatch(i -> test.test(values[i]));
  }
}
