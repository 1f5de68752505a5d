package org.spectralmargins.network.engine;

import java.util.Optional;
import java.util.function.Supplier;
import org.spectralmargins.network.Architecture;
import org.spectralmargins.network.Blueprint;
import org.spectralmargins.network.Normalisation;
import org.tensorflow.Operand;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.op.Ops;
import org.tensorflow.op.core.Placeholder;
import org.tensorflow.types.TFloat32;

/**
 * The ends of a {@link Blueprint} that has been built into a graph.
 *
 * @param logits with a row for each patch, or for each cell of each
 * @param structure what it makes of each patch or block of cells before it decides, as rows
 * @param rollout adds the attention rollout to the graph of a transformer
 */
record Network(
    Operand<TFloat32> patches,
    Operand<TFloat32> logits,
    Operand<TFloat32> probabilities,
    Operand<TFloat32> structure,
    Optional<Supplier<Operand<TFloat32>>> rollout) {
  static Network build(Blueprint blueprint, Ops tf, Weights weights) {
    Shape shape =
        Shape.of(Shape.UNKNOWN_SIZE, blueprint.side(), blueprint.side(), blueprint.channels());
    Operand<TFloat32> patches =
        tf.withName("patches").placeholder(TFloat32.class, Placeholder.shape(shape));
    Optional<Supplier<Operand<TFloat32>>> rollout = Optional.empty();
    Operand<TFloat32> logits;
    Operand<TFloat32> structure;
    if (blueprint instanceof Blueprint.Published published) {
      Layers layers = new Layers(tf, weights);
      Operand<TFloat32> x = normalised(published, tf, patches);
      if (published.architecture() instanceof Architecture.Transformer size) {
        TransformerNetwork transformer =
            new TransformerNetwork(layers, size, blueprint.side(), blueprint.channels());
        x = transformer.features(x);
        rollout = Optional.of(transformer::rollout);
      } else {
        x =
            new ConvNextNetwork(tf, layers, (Architecture.ConvNext) published.architecture())
                .features(x);
      }
      structure = x;
      logits = layers.dense(Architecture.HEAD, x, blueprint.classes());
    } else {
      DenseNetwork.Outputs dense =
          new DenseNetwork(tf, weights).of((Blueprint.Dense) blueprint, patches);
      logits = dense.logits();
      structure = dense.structure();
    }
    return new Network(
        patches, logits, tf.withName("probabilities").nn.softmax(logits), structure, rollout);
  }

  private static Operand<TFloat32> normalised(
      Blueprint.Published blueprint, Ops tf, Operand<TFloat32> patches) {

    Normalisation normalisation = blueprint.normalisation();
    return tf.math.div(
        tf.math.sub(patches, tf.constant(normalisation.means())),
        tf.constant(normalisation.deviations()));
  }
}
