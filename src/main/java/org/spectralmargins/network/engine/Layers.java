package org.spectralmargins.network.engine;

import java.util.Arrays;
import java.util.List;
import org.spectralmargins.network.Normalisation;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.op.image.ResizeBilinear;
import org.tensorflow.op.linalg.MatMul;
import org.tensorflow.op.math.Mean;
import org.tensorflow.types.TFloat32;
import org.tensorflow.types.TInt32;

/**
 * The blocks that the published networks share. They work on matrices with one row a token or
 * pixel, which is the form that oneDNN fuses. Weights have the names and shapes of Hugging Face.
 */
record Layers(Ops tf, Weights weights) {
  /** Stands for the one dimension of a shape that follows from the number of patches. */
  static final long REST = -1;

  Operand<TFloat32> dense(String name, Operand<TFloat32> x, long outputs) {
    return biased(name, linear(name, x, outputs));
  }

  /** Two square dense layers in a row. Multiplying their kernels first halves the work. */
  Operand<TFloat32> denseTwice(String first, String second, Operand<TFloat32> x) {
    long width = width(x);
    Operand<TFloat32> inner = kernel(first, width, width);
    Operand<TFloat32> outer = kernel(second, width, width);
    Operand<TFloat32> innerBias =
        reshape(weights.add(first + ".bias", Weights.Initializer.ZEROS, width), 1, width);
    Operand<TFloat32> bias = reshape(biased(second, times(innerBias, outer)), width);
    return tf.nn.biasAdd(times(x, tf.linalg.matMul(outer, inner)), bias);
  }

  /** A dense layer without its bias. */
  Operand<TFloat32> linear(String name, Operand<TFloat32> x, long outputs) {
    return times(x, kernel(name, outputs, width(x)));
  }

  /** Multiplies by a kernel that has one row for each output. */
  Operand<TFloat32> times(Operand<TFloat32> x, Operand<TFloat32> kernel) {
    return tf.linalg.matMul(x, kernel, MatMul.transposeB(true));
  }

  /**
   * Of two stacks of matrices. The Java API has only a later operation, which oneDNN does not take
   * over.
   */
  Operand<TFloat32> products(
      Operand<TFloat32> left, Operand<TFloat32> right, boolean transposesRight) {
    return tf.scope()
        .opBuilder("BatchMatMulV2", "products")
        .addInput(left.asOutput())
        .addInput(right.asOutput())
        .setAttr("adj_y", transposesRight)
        .build()
        .output(0);
  }

  /** The first dimension counts the outputs. Random values keep the variance of the inputs. */
  Operand<TFloat32> kernel(String name, long... shape) {
    long inputs = Arrays.stream(shape).skip(1).reduce(1, Math::multiplyExact);
    return weights.add(
        name + ".weight", Weights.Initializer.normal(1 / Math.sqrt((double) inputs)), shape);
  }

  Operand<TFloat32> biased(String name, Operand<TFloat32> x) {
    return tf.nn.biasAdd(x, weights.add(name + ".bias", Weights.Initializer.ZEROS, width(x)));
  }

  /** Layer normalisation over the last dimension. */
  Operand<TFloat32> normalize(String name, Operand<TFloat32> x, float epsilon) {
    Operand<TFloat32> gain = weights.add(name + ".weight", (index, random) -> 1, width(x));
    return biased(name, tf.math.mul(standardized(x, epsilon), gain));
  }

  /** The same with nothing to learn. */
  Operand<TFloat32> standardized(Operand<TFloat32> x, float epsilon) {
    Operand<TFloat32> centred = tf.math.sub(x, mean(x, -1));
    Operand<TFloat32> variance = mean(tf.math.square(centred), -1);
    return tf.math.mul(centred, tf.math.rsqrt(tf.math.add(variance, tf.constant(epsilon))));
  }

  Operand<TFloat32> normalised(Operand<TFloat32> pixels, Normalisation by) {
    return tf.math.div(tf.math.sub(pixels, tf.constant(by.means())), tf.constant(by.deviations()));
  }

  /** A dense layer on each square of a map. */
  Operand<TFloat32> patchify(String name, Operand<TFloat32> x, int outputs, long side) {
    Operand<TFloat32> kernel = transpose(kernel(name, outputs, width(x), side, side), 2, 3, 1, 0);
    return biased(name, tf.nn.conv2d(x, kernel, List.of(1L, side, side, 1L), "VALID"));
  }

  /** Two dense layers, of which the first one's first half opens and shuts its second. */
  Operand<TFloat32> swiGlu(String first, String second, Operand<TFloat32> x, int hiddenWidth) {
    Operand<TFloat32> both = dense(first, x, 2L * hiddenWidth);
    Operand<TFloat32> gate = slice(both, 1, 0, hiddenWidth);
    return dense(
        second,
        tf.math.mul(
            tf.math.mul(gate, tf.math.sigmoid(gate)), slice(both, 1, hiddenWidth, hiddenWidth)),
        width(x));
  }

  /** Two dense layers round a GELU, written in the order that oneDNN recognises. */
  Operand<TFloat32> mlp(String first, String second, Operand<TFloat32> x, long hiddenWidth) {
    Operand<TFloat32> hidden = dense(first, x, hiddenWidth);
    Operand<TFloat32> erf = tf.math.erf(scaled(hidden, Math.sqrt(0.5)));
    Operand<TFloat32> gate = scaled(tf.math.add(erf, tf.constant(1f)), 0.5);
    return dense(second, tf.math.mul(gate, hidden), width(x));
  }

  /** Keeps the axis, with a size of one. */
  Operand<TFloat32> mean(Operand<TFloat32> x, int axis) {
    return tf.math.mean(x, tf.constant(new int[] {axis}), Mean.keepDims(true));
  }

  Operand<TFloat32> scaled(Operand<TFloat32> x, double factor) {
    return tf.math.mul(x, tf.constant((float) factor));
  }

  Operand<TFloat32> reshape(Operand<TFloat32> x, long... shape) {
    return tf.reshape(x, tf.constant(shape));
  }

  Operand<TFloat32> transpose(Operand<TFloat32> x, int... order) {
    return tf.linalg.transpose(x, tf.constant(order));
  }

  /** Rows as the places of a map, whose size may be unknown until it is run. */
  Operand<TFloat32> shapedLike(Operand<TFloat32> rows, Operand<TFloat32> map) {
    return tf.reshape(rows, tf.shape(map));
  }

  Operand<TInt32> length(Operand<TFloat32> x, int axis) {
    return tf.gather(tf.shape(x), tf.constant(axis), tf.constant(0));
  }

  /** The height and width of a map. */
  Operand<TInt32> sides(Operand<TFloat32> map) {
    return tf.slice(tf.shape(map), tf.constant(new int[] {1}), tf.constant(new int[] {2}));
  }

  Operand<TFloat32> resized(Operand<TFloat32> map, Operand<TInt32> sides) {
    return tf.image.resizeBilinear(map, sides, ResizeBilinear.halfPixelCenters(true));
  }

  /** A stretch of one axis; with a count of -1, up to its end. */
  Operand<TFloat32> slice(Operand<TFloat32> x, int axis, int first, int count) {
    int[] begin = new int[x.rank()];
    int[] size = new int[x.rank()];
    Arrays.fill(size, -1);
    begin[axis] = first;
    size[axis] = count;
    return tf.slice(x, tf.constant(begin), tf.constant(size));
  }

  Operand<TFloat32> join(int axis, Operand<TFloat32> first, Operand<TFloat32> second) {
    return tf.concat(List.of(first, second), tf.constant(axis));
  }

  static long width(Operand<TFloat32> x) {
    return x.shape().get(-1);
  }
}
