package org.spectralmargins.network.engine;

import java.util.List;
import org.spectralmargins.network.Architecture;
import org.spectralmargins.network.Blueprint;
import org.spectralmargins.network.Encoder;
import org.spectralmargins.spectral.stain.Absorbance;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;
import org.tensorflow.types.TInt32;

/**
 * The layers of an {@link Encoder}: from a tile's components to its picture, and on to maps of
 * features.
 */
record EncoderNetwork(Ops tf, Layers layers, Encoder encoder) {
  private static final float EPSILON = 1e-5f;

  /**
   * Each place of each map has a mean of 0 and a deviation of 1, whatever the encoder's own scale.
   */
  List<Operand<TFloat32>> features(Operand<TFloat32> tiles, int cellSide) {
    Operand<TInt32> places =
        tf.math.floorDiv(layers.sides(tiles), tf.constant(cellSide * Blueprint.Dense.STRIDE_CELLS));
    Operand<TFloat32> pictures = pictures(tiles);
    if (encoder.placePx() != cellSide * Blueprint.Dense.STRIDE_CELLS) {
      pictures = layers.resized(pictures, tf.math.mul(places, tf.constant(encoder.placePx())));
    }
    return maps(layers.normalised(pictures, encoder.normalisation())).stream()
        .map(map -> layers.standardized(map, EPSILON))
        .toList();
  }

  /** From the shallowest to the deepest that is used. */
  List<Operand<TFloat32>> maps(Operand<TFloat32> pictures) {
    if (encoder.architecture() instanceof Architecture.Transformer size) {
      return new TransformerEncoder(tf, layers, size).maps(pictures, encoder.depths());
    }
    return encoder.architecture() instanceof Architecture.ConvNext size
        ? new ConvNextNetwork(tf, layers, size).maps(pictures, encoder.depths().size())
        : new ResNetEncoder(tf, layers, (Architecture.ResNet) encoder.architecture())
            .maps(pictures, encoder.depths().size());
  }

  private Operand<TFloat32> pictures(Operand<TFloat32> tiles) {
    Encoder.Colouring colouring = encoder.colouring();
    Operand<TFloat32> absorbances =
        tf.nn.biasAdd(
            tf.nn.conv2d(
                tiles,
                tf.constant(new float[][][][] {{colouring.weights()}}),
                List.of(1L, 1L, 1L, 1L),
                "VALID"),
            tf.constant(colouring.offsets()));
    Operand<TFloat32> light =
        tf.math.sub(
            layers.scaled(tf.math.exp(tf.math.neg(absorbances)), 1 + Absorbance.STRAY_LIGHT),
            tf.constant(Absorbance.STRAY_LIGHT));
    return tf.clipByValue(light, tf.constant(0f), tf.constant(1f));
  }
}
