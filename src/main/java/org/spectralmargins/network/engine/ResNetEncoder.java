package org.spectralmargins.network.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.spectralmargins.network.Architecture;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/**
 * The layers of {@link Architecture.ResNet}. Its batch normalisations keep the statistics that they
 * came with.
 */
record ResNetEncoder(Ops tf, Layers layers, Architecture.ResNet size) {
  /** In the names of weights that are never trained. */
  static final String STATISTIC = ".running_";

  private static final float EPSILON = 1e-5f;
  private static final int NARROWING = 4;

  /** The maps after each of its first stages. */
  List<Operand<TFloat32>> maps(Operand<TFloat32> pictures, int stages) {
    Operand<TFloat32> x =
        tf.nn.relu(convolve("embedder.embedder", pictures, size.stemWidth(), 7, 2));
    x =
        tf.nn.maxPool(
            padded(x, 1),
            tf.constant(new int[] {1, 3, 3, 1}),
            tf.constant(new int[] {1, 2, 2, 1}),
            "VALID");
    List<Operand<TFloat32>> maps = new ArrayList<>();
    for (int stage = 0; stage < stages; stage++) {
      for (int block = 0; block < size.depths().get(stage); block++) {
        x =
            block(
                "encoder.stages.%s.layers.%s.".formatted(stage, block),
                x,
                size.widths().get(stage),
                stage > 0 && block == 0 ? 2 : 1);
      }
      maps.add(x);
    }
    return maps;
  }

  private Operand<TFloat32> block(String name, Operand<TFloat32> x, int width, int stride) {
    Operand<TFloat32> y;
    if (size.hasBottlenecks()) {
      y = tf.nn.relu(convolve(name + "layer.0", x, width / NARROWING, 1, 1));
      y = tf.nn.relu(convolve(name + "layer.1", y, width / NARROWING, 3, stride));
      y = convolve(name + "layer.2", y, width, 1, 1);
    } else {
      y = tf.nn.relu(convolve(name + "layer.0", x, width, 3, stride));
      y = convolve(name + "layer.1", y, width, 3, 1);
    }
    boolean keepsShape = stride == 1 && Layers.width(x) == width;
    return tf.nn.relu(
        tf.math.add(y, keepsShape ? x : convolve(name + "shortcut", x, width, 1, stride)));
  }

  /** The normalisation goes into the kernel, which is smaller than the map. */
  private Operand<TFloat32> convolve(
      String name, Operand<TFloat32> x, int outputs, int side, long stride) {
    Function<String, Operand<TFloat32>> norm =
        part ->
            layers
                .weights()
                .add(name + ".normalization" + part, Weights.Initializer.ZEROS, outputs);
    Operand<TFloat32> gain =
        tf.math.mul(
            norm.apply(".weight"),
            tf.math.rsqrt(tf.math.add(norm.apply(STATISTIC + "var"), tf.constant(EPSILON))));
    Operand<TFloat32> kernel =
        tf.math.mul(
            layers.transpose(
                layers.kernel(name + ".convolution", outputs, Layers.width(x), side, side),
                2,
                3,
                1,
                0),
            gain);
    // With a stride, TensorFlow would pad only the far sides.
    boolean padsItself = stride == 1 || side == 1;
    return tf.nn.biasAdd(
        tf.nn.conv2d(
            padsItself ? x : padded(x, side / 2),
            kernel,
            List.of(1L, stride, stride, 1L),
            padsItself ? "SAME" : "VALID"),
        tf.math.sub(norm.apply(".bias"), tf.math.mul(norm.apply(STATISTIC + "mean"), gain)));
  }

  private Operand<TFloat32> padded(Operand<TFloat32> x, int rim) {
    return tf.pad(
        x, tf.constant(new int[][] {{0, 0}, {rim, rim}, {rim, rim}, {0, 0}}), tf.constant(0f));
  }
}
