package org.spectralmargins.network.engine;

import org.spectralmargins.network.Blueprint;
import org.tensorflow.Operand;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.op.Ops;
import org.tensorflow.op.core.Placeholder;
import org.tensorflow.types.TFloat32;

/** The two ends of a {@link Blueprint} that has been built into a graph. */
record Network(
    Operand<TFloat32> patches, Operand<TFloat32> logits, Operand<TFloat32> probabilities) {
  static Network build(Blueprint blueprint, Ops tf, Weights weights) {
    Shape shape =
        Shape.of(Shape.UNKNOWN_SIZE, blueprint.side(), blueprint.side(), blueprint.channels());
    Operand<TFloat32> patches =
        tf.withName("patches").placeholder(TFloat32.class, Placeholder.shape(shape));
    Operand<TFloat32> logits =
        new CompactNetwork(tf, weights).logits((Blueprint.Compact) blueprint, patches);
    return new Network(patches, logits, tf.withName("probabilities").nn.softmax(logits));
  }
}
