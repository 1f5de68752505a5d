package org.spectralmargins.network;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.spectralmargins.image.Resize;

/** A pretrained network that a dense one stands on. It sees the colour picture of each tile. */
public record Encoder(Architecture architecture, Normalisation normalisation, Colouring colouring)
    implements Serializable {
  private static final int MAPS = 3;

  /**
   * From a tile's components to the absorbances of its sRGB levels.
   *
   * @param weights for each component, one for red, green and blue
   */
  public record Colouring(float[][] weights, float[] offsets) implements Serializable {}

  /**
   * Whether every place depends on all of a tile, so that it must be shown tiles like those that it
   * learned from.
   */
  public boolean attends() {
    return architecture instanceof Architecture.Transformer;
  }

  /**
   * After how many layers or stages it gives a map. The deepest ones know objects, and not tissue.
   */
  public List<Integer> depths() {
    int deepest =
        architecture instanceof Architecture.Transformer t
            ? t.depth()
            : Math.min(
                MAPS,
                architecture instanceof Architecture.ConvNext c
                    ? c.widths().size()
                    : ((Architecture.ResNet) architecture).widths().size());
    return IntStream.rangeClosed(1, MAPS)
        .mapToObj(map -> Resize.length(map * deepest, MAPS))
        .distinct()
        .toList();
  }

  /** The side, in its picture, of a place of the dense network's coarsest scale. */
  public int placePx() {
    return architecture instanceof Architecture.Transformer t
        ? t.stridePx()
        : (architecture instanceof Architecture.ConvNext c ? c.stemPx() : 4)
            << (depths().size() - 1);
  }

  /** The share of the learning rate at which it is fine-tuned. */
  public float rateShare() {
    return attends() ? 0.002f : 0.007f;
  }
}
