package org.spectralmargins.network.engine;

import java.util.ArrayList;
import java.util.List;
import org.spectralmargins.network.Architecture;
import org.spectralmargins.network.Blueprint;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/**
 * The layers of {@link Blueprint.Dense}: an encoder and a decoder over three scales, with a wide
 * mean between them. A gland is told by its cells, and a carcinoma by the glands around it.
 */
record DenseNetwork(Ops tf, Layers layers) {
  private static final int[] WIDTHS = {32, 48, 64};
  private static final int[] BLOCKS = {1, 1, 2};
  private static final int OUTER_WIDTH = 16;

  /** In places of the coarsest scale. */
  private static final long CONTEXT_SIDE = 7;

  /** What is added to another path starts small. */
  private static final double BRANCH_GAIN = 0.5;

  /** With a row for each cell, and one for each place of the coarsest scale. */
  record Outputs(Operand<TFloat32> logits, Operand<TFloat32> structure) {}

  /**
   * An encoder's maps join the scales of their own size, which for a transformer is the coarsest.
   */
  Outputs of(Blueprint.Dense blueprint, Operand<TFloat32> tiles, List<Operand<TFloat32>> encoded) {
    boolean areAllCoarse = blueprint.encoder() != null && blueprint.encoder().attends();
    // A layer on a few pixels at a time learns their spectra, long before any texture.
    int fine = Math.max(1, blueprint.cellSide() / 2);
    Operand<TFloat32> x = tf.nn.relu(convolve("spectra", tiles, OUTER_WIDTH, fine, fine, 1));
    x = tf.nn.relu(convolve("stem", x, WIDTHS[0], 3, blueprint.cellSide() / fine, 1));
    List<Operand<TFloat32>> scales = new ArrayList<>();
    for (int scale = 0; scale < WIDTHS.length; scale++) {
      if (scale > 0) {
        x = tf.nn.relu(convolve("down" + scale, x, WIDTHS[scale], 3, 2, 1));
      }
      for (int map = 0; map < encoded.size(); map++) {
        if (scale == WIDTHS.length - (areAllCoarse ? 1 : encoded.size() - map)) {
          x =
              tf.math.add(
                  x, convolve("join" + map, encoded.get(map), WIDTHS[scale], 1, 1, BRANCH_GAIN));
        }
      }
      for (int block = 0; block < BLOCKS[scale]; block++) {
        String name = "block" + scale + "_" + block;
        x = tf.math.add(x, tf.nn.relu(convolve(name, x, WIDTHS[scale], 3, 1, BRANCH_GAIN)));
      }
      scales.add(x);
    }
    Operand<TFloat32> structure = tf.reshape(x, tf.constant(new long[] {-1, Layers.width(x)}));
    x = tf.math.add(x, context(x));
    for (int scale = WIDTHS.length - 2; scale >= 0; scale--) {
      Operand<TFloat32> coarse = convolve("across" + scale, x, WIDTHS[scale], 1, 1, BRANCH_GAIN);
      x = tf.math.add(scales.get(scale), doubled(coarse));
      x = tf.nn.relu(convolve("up" + scale, x, scale > 0 ? WIDTHS[scale] : OUTER_WIDTH, 1, 1, 1));
    }
    x = convolve(Architecture.HEAD, x, blueprint.classes(), 3, 1, 0);
    return new Outputs(tf.reshape(x, tf.constant(new long[] {-1, blueprint.classes()})), structure);
  }

  /** A mean is the same at an image's border as within it, and whatever the size of a tile. */
  private Operand<TFloat32> context(Operand<TFloat32> x) {
    int width = (int) Layers.width(x);
    Operand<TFloat32> evidence = tf.nn.relu(convolve("evidence", x, width, 1, 1, 1));
    Operand<TFloat32> mean =
        tf.nn.avgPool(
            evidence, List.of(1L, CONTEXT_SIDE, CONTEXT_SIDE, 1L), List.of(1L, 1L, 1L, 1L), "SAME");
    return convolve("context", mean, width, 1, 1, BRANCH_GAIN);
  }

  private Operand<TFloat32> doubled(Operand<TFloat32> x) {
    return layers.resized(x, tf.math.mul(layers.sides(x), tf.constant(2)));
  }

  private Operand<TFloat32> convolve(
      String name, Operand<TFloat32> x, int outputs, int side, long stride, double gain) {
    long inputs = Layers.width(x);
    double deviation = gain * Math.sqrt(2.0 / (double) (inputs * side * side));
    Operand<TFloat32> kernel =
        layers
            .weights()
            .add(
                name + "/kernel",
                Weights.Initializer.normal(deviation),
                side,
                side,
                inputs,
                outputs);
    return tf.nn.biasAdd(
        tf.nn.conv2d(x, kernel, List.of(1L, stride, stride, 1L), "SAME"),
        layers.weights().add(name + "/bias", Weights.Initializer.ZEROS, outputs));
  }
}
