package org.spectralmargins.network;

import java.io.Serializable;
import java.util.List;

/** The layers of a published network, apart from what it takes and how many classes it gives. */
public sealed interface Architecture extends Serializable {
  /** The prefix of the weights that turn features into classes. */
  String HEAD = "classifier";

  /** Its key among the classifiers, which is also its {@code model_type} at Hugging Face. */
  String kind();

  /** The smallest side that it takes. */
  int stridePx();

  /** Whether it can classify whole patches, and not only serve as an encoder. */
  default boolean classifiesPatches() {
    return this instanceof ConvNext
        || (this instanceof Transformer t
            && t.variant.registers == 0
            && t.variant.placedTokens == 1);
  }

  /**
   * ViT, or TimeSformer with divided attention.
   *
   * @param frameBands the bands in each of TimeSformer's frames; 0 for ViT, which has no frames
   * @param stridePx the side of the square that becomes one token
   */
  record Transformer(
      int frameBands,
      int stridePx,
      int width,
      int depth,
      int heads,
      int mlpWidth,
      float epsilon,
      boolean qkvBias,
      Variant variant)
      implements Architecture {
    public boolean isDivided() {
      return frameBands > 0;
    }

    @Override
    public String kind() {
      return isDivided() ? "timesformer" : "vit";
    }

    /** A last frame that the bands do not fill repeats the last band. */
    public int frames(int bands) {
      return isDivided() ? (bands + frameBands - 1) / frameBands : 1;
    }

    /** The tokens in one frame. */
    public int places(int side) {
      return (side / stridePx) * (side / stridePx);
    }

    public Transformer withFrameBands(int bands) {
      return new Transformer(
          bands, stridePx, width, depth, heads, mlpWidth, epsilon, qkvBias, variant);
    }
  }

  /**
   * How DINOv2 and its heirs depart from ViT.
   *
   * @param scalesLayers whether each branch has a trained factor for each channel
   * @param isGated whether the feed-forward layers are SwiGLU
   * @param registers the tokens that follow the class token
   * @param placedTokens how many of the class token and the registers have a position embedding
   * @param placesAcross the side of the stored grid of position embeddings
   */
  record Variant(
      boolean scalesLayers, boolean isGated, int registers, int placedTokens, int placesAcross)
      implements Serializable {
    public static final Variant PLAIN = new Variant(false, false, 0, 1, 0);
  }

  /** ResNet, with the stride of a bottleneck in its middle layer. It serves only as an encoder. */
  record ResNet(int stemWidth, List<Integer> widths, List<Integer> depths, boolean hasBottlenecks)
      implements Architecture {
    @Override
    public String kind() {
      return "resnet";
    }

    @Override
    public int stridePx() {
      return 2 << widths.size();
    }
  }

  /**
   * ConvNeXt, with a width and a depth for each stage.
   *
   * @param scalesLayers whether each block has a trained factor for each channel
   */
  record ConvNext(
      int stemPx, List<Integer> widths, List<Integer> depths, float epsilon, boolean scalesLayers)
      implements Architecture {
    @Override
    public String kind() {
      return "convnext";
    }

    @Override
    public int stridePx() {
      return stemPx << (widths.size() - 1);
    }
  }
}
