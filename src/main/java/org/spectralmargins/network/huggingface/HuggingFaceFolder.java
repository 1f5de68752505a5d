package org.spectralmargins.network.huggingface;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.network.Architecture;
import org.spectralmargins.network.Normalisation;
import org.spectralmargins.network.StoredWeight;

/** A TimeSformer, ViT or ConvNeXt as config.json and safetensors files. */
public final class HuggingFaceFolder {
  public static final String CONFIG = "config.json";

  private final Path path;
  private final Config config;
  private final Architecture architecture;
  private final Map<String, StoredWeight> weights = new HashMap<>();

  public HuggingFaceFolder(Path path) {
    if (!Files.isRegularFile(path.resolve(CONFIG))) {
      throw new BadInputException(
          path + " is not a Hugging Face folder: it has no " + CONFIG + ".");
    }
    this.path = path;
    config = Config.read(path.resolve(CONFIG));
    architecture = architectureIn(config);
    // A backbone that was saved without a head has no prefix.
    String prefix = "^" + architecture.kind() + "\\.";
    for (Path file : FileNames.list(path)) {
      if (FileNames.name(file).matches("model(-\\d+-of-\\d+)?\\.safetensors")) {
        Safetensors.index(file)
            .forEach((name, weight) -> weights.put(name.replaceFirst(prefix, ""), weight));
      }
    }
    if (weights.isEmpty()) {
      throw new BadInputException(
          path
              + " has no weights in model.safetensors. Pickled weights, such as pytorch_model.bin,"
              + " are not read; save them again with save_pretrained.");
    }
  }

  public Path path() {
    return path;
  }

  public Architecture architecture() {
    return architecture;
  }

  public int side() {
    int side = config.size("image_size", 224);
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
        .mapToObj(i -> config.entry("id2label", i, "LABEL_" + i))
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
    return Stream.of("preprocessor_config.json", "video_preprocessor_config.json")
        .map(path::resolve)
        .filter(Files::exists)
        .findFirst()
        .map(Config::read)
        .filter(
            settings ->
                settings.flag("do_normalize", true) && settings.numbers("image_mean").length > 0)
        .map(this::normalisationIn);
  }

  private Normalisation normalisationIn(Config settings) {
    float[] means = settings.numbers("image_mean");
    float[] deviations = settings.numbers("image_std");
    settings.require(fits(means, mean -> Math.abs(mean) <= 2), "image_mean");
    settings.require(fits(deviations, deviation -> deviation > 0), "image_std");
    return new Normalisation(means, deviations);
  }

  private boolean fits(float[] values, DoublePredicate test) {
    return List.of(1, channels(), channels() * frames()).contains(values.length)
        && IntStream.range(0, values.length).allMatch(i -> test.test(values[i]));
  }

  private static Architecture architectureIn(Config config) {
    String type = config.text("model_type", "");
    if (!Set.of("timesformer", "vit", "convnext").contains(type)) {
      throw new BadInputException(
          "%s describes a model of type \"%s\"; only timesformer, vit and convnext can be read."
              .formatted(config.file(), type));
    }
    config.require(config.text("hidden_act", "gelu").equals("gelu"), "hidden_act");
    return type.equals("convnext")
        ? convNext(config)
        : transformer(config, type.equals("timesformer"));
  }

  private static Architecture convNext(Config config) {
    List<Integer> widths = config.sizes("hidden_sizes", List.of(96, 192, 384, 768));
    List<Integer> depths = config.sizes("depths", List.of(3, 3, 9, 3));
    config.require(widths.size() == depths.size() && depths.size() <= 8, "depths");
    return new Architecture.ConvNext(
        config.size("patch_size", 4),
        widths,
        depths,
        config.number("layer_norm_eps", 1e-12f),
        config.number("layer_scale_init_value", 1e-6f) > 0);
  }

  private static Architecture transformer(Config config, boolean divided) {
    config.require(
        config.text("attention_type", "divided_space_time").equals("divided_space_time"),
        "attention_type");
    int width = config.size("hidden_size", 768);
    int heads = config.size("num_attention_heads", 12);
    config.require(width % heads == 0, "num_attention_heads");
    return new Architecture.Transformer(
        divided ? config.size("num_channels", 3) : 0,
        config.size("patch_size", 16),
        width,
        config.size("num_hidden_layers", 12),
        heads,
        config.size("intermediate_size", 3072),
        config.number("layer_norm_eps", divided ? 1e-6f : 1e-12f),
        config.flag("qkv_bias", true));
  }
}
