package org.spectralmargins.network.engine;

import static org.spectralmargins.network.engine.Layers.REST;

import java.util.ArrayList;
import java.util.List;
import org.spectralmargins.network.Architecture;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/** The layers of {@link Architecture.ConvNext}. */
record ConvNextNetwork(Ops tf, Layers layers, Architecture.ConvNext size) {
  /** Only the last normalisation takes its epsilon from the configuration. */
  private static final float EPSILON = 1e-6f;

  private static final int WINDOW = 7;

  /** From patches to one row of features each. */
  Operand<TFloat32> features(Operand<TFloat32> patches) {
    List<Operand<TFloat32>> maps = maps(patches, size.widths().size());
    return layers.normalize(
        "layernorm",
        tf.math.mean(maps.get(maps.size() - 1), tf.constant(new int[] {1, 2})),
        size.epsilon());
  }

  /** The maps after each of its first stages. */
  List<Operand<TFloat32>> maps(Operand<TFloat32> patches, int stages) {
    List<Operand<TFloat32>> maps = new ArrayList<>();
    Operand<TFloat32> x =
        layers.patchify(
            "embeddings.patch_embeddings", patches, size.widths().get(0), size.stemPx());
    x = layers.normalize("embeddings.layernorm", x, EPSILON);
    for (int stage = 0; stage < stages; stage++) {
      String name = "encoder.stages." + stage;
      if (stage > 0) {
        x = layers.normalize(name + ".downsampling_layer.0", x, EPSILON);
        x = layers.patchify(name + ".downsampling_layer.1", x, size.widths().get(stage), 2);
      }
      for (int block = 0; block < size.depths().get(stage); block++) {
        x = tf.math.add(x, block(name + ".layers." + block, x));
      }
      maps.add(x);
    }
    return maps;
  }

  private Operand<TFloat32> block(String name, Operand<TFloat32> x) {
    long width = Layers.width(x);
    Operand<TFloat32> kernel =
        layers.transpose(layers.kernel(name + ".dwconv", width, 1, WINDOW, WINDOW), 2, 3, 0, 1);
    Operand<TFloat32> y = tf.nn.depthwiseConv2dNative(x, kernel, List.of(1L, 1L, 1L, 1L), "SAME");
    y = layers.reshape(layers.biased(name + ".dwconv", y), REST, width);
    y = layers.normalize(name + ".layernorm", y, EPSILON);
    y = layers.mlp(name + ".pwconv1", name + ".pwconv2", y, 4 * width);
    if (size.scalesLayers()) {
      // The usual first value, 1e-6, suits Adam. Plain gradient descent would never leave it.
      double first = 1 / Math.sqrt(size.depths().stream().mapToInt(depth -> depth).sum());
      y =
          tf.math.mul(
              y,
              layers
                  .weights()
                  .add(name + ".layer_scale_parameter", (index, random) -> first, width));
    }
    return layers.shapedLike(y, x);
  }
}
