package org.spectralmargins.network.engine;

import java.util.List;
import org.spectralmargins.network.Blueprint;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/** The layers of {@link Blueprint.Compact}: 4 to 6 million operations a patch. */
record CompactNetwork(Ops tf, Weights weights) {
  private static final int LARGEST_BODY_SIDE = 32;

  Operand<TFloat32> logits(Blueprint.Compact blueprint, Operand<TFloat32> patches) {
    Operand<TFloat32> x = tf.math.sub(patches, tf.constant(blueprint.means()));
    if (blueprint.mixed() > 0) {
      x = mix(x, blueprint.mixed());
    }
    if (blueprint.side() > LARGEST_BODY_SIDE) {
      x = convolve("stem", x, 16, 2);
    }
    x = convolve("first", x, 16, blueprint.side() < LARGEST_BODY_SIDE ? 1 : 2);
    x = convolve("second", x, 32, 1);
    x =
        tf.nn.maxPool(
            x, tf.constant(new int[] {1, 2, 2, 1}), tf.constant(new int[] {1, 2, 2, 1}), "VALID");
    x = convolve("third", x, 32, 1);
    Operand<TFloat32> kernel =
        weights.add("head/kernel", Weights.Initializer.ZEROS, channels(x), blueprint.classes());
    return tf.nn.biasAdd(
        tf.linalg.matMul(meanOfMiddle(x), kernel),
        weights.add("head/bias", Weights.Initializer.ZEROS, blueprint.classes()));
  }

  /** Starts near the strongest components, as they are. */
  private Operand<TFloat32> mix(Operand<TFloat32> x, int outputs) {
    Weights.Initializer nearIdentity =
        (i, random) -> (i / outputs == i % outputs ? 1 : 0) + 0.1 * random.nextGaussian();
    Operand<TFloat32> kernel =
        weights.add(Blueprint.Compact.MIXING, nearIdentity, 1, 1, channels(x), outputs);
    return tf.nn.conv2d(x, kernel, List.of(1L, 1L, 1L, 1L), "VALID");
  }

  private Operand<TFloat32> convolve(String name, Operand<TFloat32> x, int outputs, long stride) {
    Operand<TFloat32> kernel =
        weights.add(
            name + "/kernel",
            Weights.Initializer.forRelu(9 * channels(x)),
            3,
            3,
            channels(x),
            outputs);
    Operand<TFloat32> bias = weights.add(name + "/bias", Weights.Initializer.ZEROS, outputs);
    return tf.nn.relu(
        tf.nn.biasAdd(tf.nn.conv2d(x, kernel, List.of(1L, stride, stride, 1L), "SAME"), bias));
  }

  /** A patch takes the class at its centre, so the rim serves only as context. */
  private Operand<TFloat32> meanOfMiddle(Operand<TFloat32> x) {
    int side = (int) x.shape().get(1);
    Operand<TFloat32> middle =
        tf.slice(
            x,
            tf.constant(new int[] {0, side / 4, side / 4, 0}),
            tf.constant(new int[] {-1, side / 2, side / 2, -1}));
    return tf.math.mean(middle, tf.constant(new int[] {1, 2}));
  }

  private static long channels(Operand<TFloat32> x) {
    return x.shape().get(-1);
  }
}
