package org.spectralmargins.network.huggingface;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.network.Architecture;
import org.spectralmargins.network.StoredWeight;

/** Reads a network's architecture off its weights, as far as they tell it. */
record WeightShapes(Config config, Map<String, StoredWeight> weights) {
  /**
   * What the layers that we build have a use for. Anything else would change the features unseen.
   */
  private static final Pattern KNOWN =
      Pattern.compile(
          "(classifier|pooler|layernorm|embedder|encoder\\.stages\\.\\d+\\.(downsampling_layer"
              + "|layers\\.\\d+\\.(dwconv|layernorm|pwconv\\d|layer_scale_parameter|shortcut|layer\\.\\d))"
              + "|embeddings\\.((cls|mask)_token|register_tokens|(position|time|patch)_embeddings|layernorm)"
              + "|encoder\\.layer\\.\\d+\\.((temporal_)?attention|temporal_dense|temporal_layernorm|layernorm_(before|after)|intermediate|output|layer_scale\\d))\\b.*");

  private static final int USUAL_HEAD_WIDTH = 64;

  /** The widths of timm's huge, giant and gigantic ViTs, which have 16 wider heads. */
  private static final Set<Integer> WITH_WIDE_HEADS = Set.of(1280, 1408, 1664);

  Architecture architecture(String kind, boolean isTimm) {
    weights.keySet().stream()
        .sorted()
        .filter(KNOWN.asMatchPredicate().negate())
        .findFirst()
        .ifPresent(
            name -> {
              throw new BadInputException(
                  "%s has a layer that is not supported, with the weight %s."
                      .formatted(config.file().getParent(), name));
            });
    return switch (kind) {
      case "resnet" -> resNet();
      case "convnext" -> convNext(isTimm);
      default -> transformer(kind.equals("timesformer"), isTimm);
    };
  }

  private Architecture resNet() {
    for (String key : List.of("downsample_in_first_stage", "downsample_in_bottleneck")) {
      config.require(!config.flag(key, false), key);
    }
    boolean hasBottlenecks =
        weights.containsKey("encoder.stages.0.layers.0.layer.2.convolution.weight");
    return new Architecture.ResNet(
        size("embedder.embedder.convolution.weight", 0),
        widths(hasBottlenecks ? "layer.2.convolution" : "layer.1.convolution"),
        depths(),
        hasBottlenecks);
  }

  private Architecture convNext(boolean isTimm) {
    return new Architecture.ConvNext(
        size("embeddings.patch_embeddings.weight", 2),
        widths("dwconv"),
        depths(),
        config.number("layer_norm_eps", isTimm ? 1e-6f : 1e-12f),
        weights.containsKey("encoder.stages.0.layers.0.layer_scale_parameter"));
  }

  private Architecture transformer(boolean isDivided, boolean isTimm) {
    config.require(
        config.text("attention_type", "divided_space_time").equals("divided_space_time"),
        "attention_type");
    String stem = "embeddings.patch_embeddings.projection.weight";
    int width = size(stem, 0);
    int heads =
        isTimm
            ? config
                .part("model_args")
                .size(
                    "num_heads",
                    WITH_WIDE_HEADS.contains(width) ? 16 : Math.max(1, width / USUAL_HEAD_WIDTH))
            : config.size("num_attention_heads", 12);
    config.require(width % heads == 0, "num_attention_heads");
    int hidden = size("encoder.layer.0.output.dense.weight", 1);
    int positions = size("embeddings.position_embeddings", 1);
    int across = (int) Math.sqrt(positions);
    return new Architecture.Transformer(
        isDivided ? size(stem, 1) : 0,
        size(stem, 2),
        width,
        config.size("num_hidden_layers", count("encoder.layer.")),
        heads,
        hidden,
        config.number(
            "layer_norm_eps", config.text("model_type", "").equals("vit") ? 1e-12f : 1e-6f),
        weights.keySet().stream().anyMatch(name -> name.matches(".*\\.(qkv|query)\\.bias")),
        new Architecture.Variant(
            weights.containsKey("encoder.layer.0.layer_scale1.lambda1"),
            size("encoder.layer.0.intermediate.dense.weight", 0) == 2 * hidden,
            weights.containsKey("embeddings.register_tokens")
                ? size("embeddings.register_tokens", 1)
                : 0,
            positions - across * across,
            across));
  }

  private List<Integer> widths(String layer) {
    return IntStream.range(0, Math.max(1, count("encoder.stages.")))
        .mapToObj(stage -> size("encoder.stages.%s.layers.0.%s.weight".formatted(stage, layer), 0))
        .toList();
  }

  /** What is stated comes first, so that a missing shard is noticed. */
  private List<Integer> depths() {
    float[] stated = config.numbers("depths");
    config.require(stated.length == 0 || stated.length == count("encoder.stages."), "depths");
    return IntStream.range(0, count("encoder.stages."))
        .mapToObj(
            stage ->
                stated.length > 0
                    ? (int) stated[stage]
                    : count("encoder.stages." + stage + ".layers."))
        .toList();
  }

  /** The different numbers that follow a prefix. */
  private int count(String prefix) {
    return (int)
        weights.keySet().stream()
            .filter(name -> name.startsWith(prefix))
            .map(name -> name.substring(prefix.length()).replaceFirst("\\..*", ""))
            .distinct()
            .count();
  }

  private int size(String name, int axis) {
    StoredWeight weight = weights.get(name);
    if (weight == null || weight.shape().length <= axis || weight.shape()[axis] < 1) {
      throw new BadInputException(
          "%s cannot be read as a network (the weight %s is missing)."
              .formatted(config.file().getParent(), name));
    }
    return Math.toIntExact(weight.shape()[axis]);
  }
}
