package org.spectralmargins.network.huggingface;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.spectralmargins.network.Architecture;
import org.spectralmargins.network.StoredWeight;

/**
 * Gives the weights of timm's networks, and of DINOv2, the names that transformers has for ViT,
 * ConvNeXt and ResNet.
 */
final class WeightNames {
  /** Pairs of a pattern and what takes its place. Each is applied in turn. */
  private static final List<String> DINO =
      List.of(
          "\\.norm1\\.", ".layernorm_before.",
          "\\.norm2\\.", ".layernorm_after.",
          "\\.mlp\\.(fc1|weights_in)\\.", ".intermediate.dense.",
          "\\.mlp\\.(fc2|weights_out)\\.", ".output.dense.");

  private static final List<String> TIMM_VIT =
      List.of(
          "^cls_token", "embeddings.cls_token",
          "^reg_token", "embeddings.register_tokens",
          "^pos_embed", "embeddings.position_embeddings",
          "^patch_embed\\.proj", "embeddings.patch_embeddings.projection",
          "^blocks", "encoder.layer",
          "\\.attn\\.qkv", ".attention.attention.qkv",
          "\\.attn\\.proj", ".attention.output.dense",
          "\\.ls(\\d)\\.gamma", ".layer_scale$1.lambda1",
          "^norm\\.", "layernorm.",
          "^head", Architecture.HEAD);

  private static final List<String> TIMM_CONVNEXT =
      List.of(
          "^stem\\.0", "embeddings.patch_embeddings",
          "^stem\\.1", "embeddings.layernorm",
          "^head\\.norm", "layernorm",
          "^head\\.fc", Architecture.HEAD,
          "^stages", "encoder.stages",
          "\\.downsample\\.", ".downsampling_layer.",
          "\\.blocks\\.", ".layers.",
          "\\.conv_dw\\.", ".dwconv.",
          "\\.norm\\.", ".layernorm.",
          "\\.mlp\\.fc", ".pwconv",
          "\\.gamma", ".layer_scale_parameter");

  private static final List<String> TIMM_RESNET =
      List.of(
          "^conv1", "embedder.embedder.convolution",
          "^bn1", "embedder.embedder.normalization",
          "^layer(\\d)", "encoder.stages.#$1.layers",
          "\\.conv(\\d)", ".layer.#$1.convolution",
          "\\.bn(\\d)", ".layer.#$1.normalization",
          "\\.downsample\\.0", ".shortcut.convolution",
          "\\.downsample\\.1", ".shortcut.normalization",
          "^fc", Architecture.HEAD);

  /** Marks a number that timm counts from 1. */
  private static final Pattern FROM_ONE = Pattern.compile("#(\\d)");

  private WeightNames() {}

  /** A backbone that was saved without a head has no prefix. */
  static Map<String, StoredWeight> ofTransformers(Map<String, StoredWeight> stored, String type) {
    return renamed(renamed(stored, List.of("^" + type + "\\.", "")), DINO);
  }

  static Map<String, StoredWeight> ofTimm(Map<String, StoredWeight> stored, String kind) {
    List<String> rules =
        kind.equals("vit") ? TIMM_VIT : kind.equals("convnext") ? TIMM_CONVNEXT : TIMM_RESNET;
    Map<String, StoredWeight> weights = new HashMap<>();
    renamed(renamed(stored, rules), DINO)
        .forEach(
            (name, weight) -> {
              long[] shape = weight.shape();
              if (name.contains(".qkv.")) {
                List<String> parts = List.of("query", "key", "value");
                for (int i = 0; i < parts.size(); i++) {
                  weights.put(
                      name.replace("qkv", parts.get(i)),
                      weight.rows(i * shape[0] / 3, shape[0] / 3));
                }
              } else {
                // The smallest ConvNeXts keep their dense layers as convolutions.
                weights.put(
                    name,
                    name.contains("pwconv") && shape.length > 2
                        ? weight.reshaped(shape[0], shape[1])
                        : weight);
              }
            });
    return weights;
  }

  private static Map<String, StoredWeight> renamed(
      Map<String, StoredWeight> stored, List<String> rules) {
    Map<String, StoredWeight> weights = new HashMap<>();
    stored.forEach(
        (old, weight) -> {
          String name = old;
          for (int i = 0; i < rules.size(); i += 2) {
            name = name.replaceFirst(rules.get(i), rules.get(i + 1));
          }
          weights.put(
              FROM_ONE
                  .matcher(name)
                  .replaceAll(digit -> Integer.toString(Integer.parseInt(digit.group(1)) - 1)),
              weight);
        });
    return weights;
  }
}
