package org.spectralmargins.network.engine;

import java.util.Arrays;
import java.util.List;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.op.linalg.MatMul;
import org.tensorflow.op.math.Mean;
import org.tensorflow.types.TFloat32;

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
    Operand<TFloat32> centred = tf.math.sub(x, mean(x, -1));
    Operand<TFloat32> variance = mean(tf.math.square(centred), -1);
    Operand<TFloat32> unit =
        tf.math.mul(centred, tf.math.rsqrt(tf.math.add(variance, tf.constant(epsilon))));
    Operand<TFloat32> gain = weights.add(name + ".weight", (index, random) -> 1, width(x));
    return biased(name, tf.math.mul(unit, gain));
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

  /** A stretch of one axis. */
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
