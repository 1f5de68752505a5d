package org.spectralmargins.network.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.spectralmargins.network.Architecture;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;
import org.tensorflow.types.TInt32;

/** A ViT or DINOv2 on pictures of any size, which gives a map of its tokens. */
record TransformerEncoder(Ops tf, Layers layers, Architecture.Transformer size) {
  /** The slope at a neighbour in PyTorch's bicubic interpolation. TensorFlow's differs. */
  private static final float CUBIC = -0.75f;

  /** The maps after so many layers each. */
  List<Operand<TFloat32>> maps(Operand<TFloat32> pictures, List<Integer> depths) {
    TransformerLayers halves = new TransformerLayers(layers, size);
    int leading = 1 + size.variant().registers();
    Operand<TFloat32> map =
        layers.patchify(
            "embeddings.patch_embeddings.projection", pictures, size.width(), size.stridePx());
    Operand<TInt32> rows = layers.length(map, 1);
    Operand<TInt32> columns = layers.length(map, 2);
    Operand<TInt32> length = tf.math.add(tf.math.mul(rows, columns), tf.constant(leading));
    Operand<TFloat32> x = layers.reshape(embed(map, rows, columns), Layers.REST, size.width());
    List<Operand<TFloat32>> maps = new ArrayList<>();
    for (int layer = 0; layer < Collections.max(depths); layer++) {
      String name = "encoder.layer." + layer + ".";
      x = halves.fedForward(name, tf.math.add(x, halves.attention(name, x, length, unused -> {})));
      if (depths.contains(layer + 1)) {
        maps.add(layers.shapedLike(layers.slice(byPicture(x, length), 1, leading, -1), map));
      }
    }
    return maps;
  }

  private Operand<TFloat32> embed(
      Operand<TFloat32> map, Operand<TInt32> rows, Operand<TInt32> columns) {
    Architecture.Variant variant = size.variant();
    int placed = variant.placedTokens();
    int across = variant.placesAcross();
    Operand<TFloat32> positions = tokens("position_embeddings", placed + across * across);
    Operand<TFloat32> grid =
        layers.reshape(layers.slice(positions, 1, placed, -1), across, across, size.width());
    Operand<TFloat32> others =
        byPicture(
            tf.math.add(map, resampled(resampled(grid, rows), columns)),
            tf.math.mul(rows, columns));
    Operand<TFloat32> first = tokens("cls_token", 1);
    if (variant.registers() > 0) {
      first = layers.join(1, first, tokens("register_tokens", variant.registers()));
    }
    if (placed > 0) {
      int[][] unplaced = {{0, 0}, {0, 1 + variant.registers() - placed}, {0, 0}};
      first =
          tf.math.add(
              first,
              tf.pad(
                  layers.slice(positions, 1, 0, placed), tf.constant(unplaced), tf.constant(0f)));
    }
    return layers.join(
        1,
        tf.tile(first, tf.stack(List.of(layers.length(map, 0), tf.constant(1), tf.constant(1)))),
        others);
  }

  /** Brings the first axis of the stored grid to a length, and makes it the second. */
  private Operand<TFloat32> resampled(Operand<TFloat32> grid, Operand<TInt32> length) {
    int stored = size.variant().placesAcross();
    Operand<TFloat32> count = tf.dtypes.cast(length, TFloat32.class);
    Operand<TFloat32> centres =
        tf.math.mul(
            tf.range(tf.constant(0.5f), count, tf.constant(1f)),
            tf.math.div(tf.constant((float) stored), count));
    // Two taps lie beyond each end, and repeat it.
    float[] taps = new float[stored + 4];
    float[][] sources = new float[taps.length][stored];
    for (int i = 0; i < taps.length; i++) {
      taps[i] = i - 1.5f;
      sources[i][Math.max(0, Math.min(stored - 1, i - 2))] = 1;
    }
    Operand<TFloat32> distances =
        tf.math.abs(tf.math.sub(layers.reshape(centres, Layers.REST, 1), tf.constant(taps)));
    Operand<TFloat32> shares =
        tf.stopGradient(tf.linalg.matMul(cubic(distances), tf.constant(sources)));
    Operand<TFloat32> mixed = tf.linalg.matMul(shares, layers.reshape(grid, stored, Layers.REST));
    return layers.transpose(
        tf.reshape(mixed, tf.stack(List.of(length, tf.constant(-1), tf.constant(size.width())))),
        1,
        0,
        2);
  }

  /** Keys' kernel. Each of its two pieces is zero at a distance of one. */
  private Operand<TFloat32> cubic(Operand<TFloat32> distance) {
    Operand<TFloat32> one = tf.constant(1f);
    Operand<TFloat32> near = tf.math.minimum(distance, one);
    Operand<TFloat32> far = tf.math.minimum(tf.nn.relu(tf.math.sub(distance, one)), one);
    Operand<TFloat32> inner =
        tf.math.mul(
            tf.math.square(near),
            tf.math.sub(layers.scaled(near, CUBIC + 2), tf.constant(CUBIC + 3)));
    Operand<TFloat32> outer =
        tf.math.mul(layers.scaled(far, CUBIC), tf.math.squaredDifference(far, one));
    return tf.math.add(tf.math.add(inner, one), outer);
  }

  private Operand<TFloat32> tokens(String name, int count) {
    return layers
        .weights()
        .add("embeddings." + name, Weights.Initializer.ZEROS, 1, count, size.width());
  }

  private Operand<TFloat32> byPicture(Operand<TFloat32> x, Operand<TInt32> length) {
    return tf.reshape(x, tf.stack(List.of(tf.constant(-1), length, tf.constant(size.width()))));
  }
}
