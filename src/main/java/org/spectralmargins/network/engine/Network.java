package org.spectralmargins.network.engine;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.spectralmargins.network.Architecture;
import org.spectralmargins.network.Blueprint;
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
 * @param encoded the maps of a dense network's encoder; none without one
 * @param backbone the names of the weights that pretrained ones can stand in for
 * @param rollout adds the attention rollout to the graph of a transformer
 */
record Network(
    Operand<TFloat32> patches,
    Operand<TFloat32> logits,
    Operand<TFloat32> probabilities,
    Operand<TFloat32> structure,
    List<Operand<TFloat32>> encoded,
    Set<String> backbone,
    Optional<Supplier<Operand<TFloat32>>> rollout) {
  static Network build(Blueprint blueprint, Ops tf, Weights weights) {
    Shape shape =
        Shape.of(Shape.UNKNOWN_SIZE, blueprint.side(), blueprint.side(), blueprint.channels());
    Operand<TFloat32> patches =
        tf.withName("patches").placeholder(TFloat32.class, Placeholder.shape(shape));
    Optional<Supplier<Operand<TFloat32>>> rollout = Optional.empty();
    Operand<TFloat32> logits;
    Operand<TFloat32> structure;
    List<Operand<TFloat32>> encoded = List.of();
    Set<String> backbone;
    Layers layers = new Layers(tf, weights);
    if (blueprint instanceof Blueprint.Published published) {
      Operand<TFloat32> x = layers.normalised(patches, published.normalisation());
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
      backbone = weights.variables().keySet();
      logits = layers.dense(Architecture.HEAD, x, blueprint.classes());
    } else {
      Blueprint.Dense plan = (Blueprint.Dense) blueprint;
      if (plan.encoder() != null) {
        encoded = new EncoderNetwork(tf, layers, plan.encoder()).features(patches, plan.cellSide());
      }
      backbone = weights.variables().keySet();
      DenseNetwork.Outputs dense = new DenseNetwork(tf, layers).of(plan, patches, encoded);
      logits = dense.logits();
      structure = dense.structure();
    }
    return new Network(
        patches,
        logits,
        tf.withName("probabilities").nn.softmax(logits),
        structure,
        encoded,
        backbone,
        rollout);
  }
}
