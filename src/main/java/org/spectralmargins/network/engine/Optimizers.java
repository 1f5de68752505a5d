package org.spectralmargins.network.engine;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.spectralmargins.network.Architecture;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.op.core.Variable;
import org.tensorflow.op.linalg.MatMul;
import org.tensorflow.op.train.ApplyMomentum;
import org.tensorflow.types.TFloat32;

/**
 * The rules that turn a gradient into a change of its weight. Each returns the changed weight.
 *
 * @param state where they keep what they carry from step to step
 */
record Optimizers(Ops tf, Weights state, Operand<TFloat32> rate) {
  private static final float MOMENTUM = 0.9f;
  private static final float WEIGHT_DECAY = 0.1f;

  /** Biases and the last layer follow Adam's rule, at this share of the rate. */
  private static final float ADAM_SHARE = 0.15f;

  private static final float ADAM_MEMORY = 0.99f;

  /** The odd polynomial that Jordan and others chose to lift small singular values quickly. */
  private static final float[] NEWTON_SCHULZ = {3.4445f, -4.775f, 2.0315f};

  private static final int ITERATIONS = 3;

  /** Shortens each part of a gradient alike, so that the whole is no longer than a limit. */
  UnaryOperator<Operand<TFloat32>> limiter(Collection<Variable<TFloat32>> parts, float limit) {
    Operand<TFloat32> halfSquares =
        tf.math.addN(parts.stream().<Operand<TFloat32>>map(tf.nn::l2Loss).toList());
    Operand<TFloat32> share =
        tf.math.minimum(
            tf.constant(1f),
            tf.math.mul(tf.constant(limit), tf.math.rsqrt(tf.math.add(halfSquares, halfSquares))));
    return part -> tf.math.mul(part, share);
  }

  Operand<TFloat32> nesterov(String name, Variable<TFloat32> weight, Operand<TFloat32> gradient) {
    return tf.train.applyMomentum(
        weight,
        zeros(name + "/mean", weight),
        rate,
        gradient,
        tf.constant(MOMENTUM),
        ApplyMomentum.useNesterov(true));
  }

  Operand<TFloat32> muon(String name, Variable<TFloat32> weight, Operand<TFloat32> gradient) {
    if (weight.rank() == 1 || name.startsWith(Architecture.HEAD)) {
      return adam(name, weight, gradient, ADAM_SHARE);
    }
    Variable<TFloat32> momentum = zeros(name + "/mean", weight);
    Operand<TFloat32> carried = tf.assign(momentum, plus(gradient, MOMENTUM, momentum));
    Operand<TFloat32> matrix =
        tf.reshape(
            plus(gradient, MOMENTUM, carried), tf.constant(new long[] {-1, Layers.width(weight)}));
    Operand<TFloat32> direction =
        tf.reshape(orthogonal(matrix), tf.constant(weight.shape().asArray()));
    return tf.train.applyGradientDescent(weight, rate, plus(direction, WEIGHT_DECAY, weight));
  }

  /** The same singular vectors, with values near 1. It iterates on the small square XᵀX alone. */
  private Operand<TFloat32> orthogonal(Operand<TFloat32> x) {
    int width = (int) Layers.width(x);
    float[][] unit = new float[width][width];
    IntStream.range(0, width).forEach(i -> unit[i][i] = NEWTON_SCHULZ[0]);
    Operand<TFloat32> size =
        tf.math.add(tf.math.mul(tf.nn.l2Loss(x), tf.constant(2f)), tf.constant(1e-24f));
    Operand<TFloat32> gram = tf.math.div(tf.linalg.matMul(x, x, MatMul.transposeA(true)), size);
    Operand<TFloat32> product = null;
    for (int i = 0; i < ITERATIONS; i++) {
      Operand<TFloat32> factor =
          plus(
              plus(tf.constant(unit), NEWTON_SCHULZ[1], gram),
              NEWTON_SCHULZ[2],
              tf.linalg.matMul(gram, gram));
      product = product == null ? factor : tf.linalg.matMul(product, factor);
      gram = tf.linalg.matMul(factor, tf.linalg.matMul(gram, factor));
    }
    return tf.linalg.matMul(x, tf.math.mul(requireNonNull(product), tf.math.rsqrt(size)));
  }

  /** At a share of the rate. */
  Operand<TFloat32> adam(
      String name, Variable<TFloat32> weight, Operand<TFloat32> gradient, float share) {
    return tf.train.applyAdam(
        weight,
        zeros(name + "/mean", weight),
        zeros(name + "/variance", weight),
        // With powers of zero there is no correction for the start, which the warm-up covers.
        tf.constant(0f),
        tf.constant(0f),
        tf.math.mul(rate, tf.constant(share)),
        tf.constant(MOMENTUM),
        tf.constant(ADAM_MEMORY),
        tf.constant(1e-8f),
        gradient);
  }

  private Operand<TFloat32> plus(Operand<TFloat32> x, float factor, Operand<TFloat32> other) {
    return tf.math.add(x, tf.math.mul(other, tf.constant(factor)));
  }

  private Variable<TFloat32> zeros(String name, Variable<TFloat32> like) {
    return state.add(name, Weights.Initializer.ZEROS, like.shape().asArray());
  }
}
