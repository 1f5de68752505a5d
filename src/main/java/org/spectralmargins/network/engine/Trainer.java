package org.spectralmargins.network.engine;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.spectralmargins.network.Blueprint;
import org.spectralmargins.network.Request;
import org.tensorflow.Graph;
import org.tensorflow.Operand;
import org.tensorflow.Output;
import org.tensorflow.Session;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.op.Op;
import org.tensorflow.op.Ops;
import org.tensorflow.op.core.Placeholder;
import org.tensorflow.op.core.Variable;
import org.tensorflow.types.TFloat32;

/** A network with its loss and Adam's update. It lasts as long as the engine. */
final class Trainer implements Predictor {
  private static final float BETA1 = 0.9f;
  private static final float BETA2 = 0.999f;

  /** Labels are drawn roughly, so no patch is taken as certain. */
  private static final float LABEL_SMOOTHING = 0.1f;

  private final Graph graph = new Graph();
  private final Ops tf = Ops.create(graph);
  private final int classes;
  private final Weights weights;
  private final Network network;
  private final Placeholder<TFloat32> targets;
  private final Placeholder<TFloat32> rate =
      tf.placeholder(TFloat32.class, Placeholder.shape(Shape.scalar()));
  private final Operand<TFloat32> loss;
  private final List<Op> updates;
  private final Session session;
  private int steps;

  Trainer(Blueprint blueprint, long seed) {
    classes = blueprint.classes();
    weights = new Weights(tf, Weights.Source.drawnWith(new Random(seed)));
    network = Network.build(blueprint, tf, weights);
    targets =
        tf.placeholder(TFloat32.class, Placeholder.shape(Shape.of(Shape.UNKNOWN_SIZE, classes)));
    Operand<TFloat32> smoothed =
        tf.math.add(
            tf.math.mul(targets, tf.constant(1 - LABEL_SMOOTHING)),
            tf.constant(LABEL_SMOOTHING / classes));
    loss = crossEntropy(targets);
    updates = adam(crossEntropy(smoothed));
    session = new Session(graph);
    weights.initialize(session);
  }

  @Override
  public float[] predict(Request.Tensor patches) {
    try (TFloat32 input = Tensors.of(patches)) {
      return Tensors.run(
          session.runner().feed(network.patches(), input).fetch(network.probabilities()));
    }
  }

  float[] step(Request.Step step) {
    float[] oneHot = new float[step.labels().length * classes];
    for (int i = 0; i < step.labels().length; i++) {
      oneHot[i * classes + step.labels()[i]] = 1;
    }
    steps++;
    double correction = Math.sqrt(1 - Math.pow(BETA2, steps)) / (1 - Math.pow(BETA1, steps));
    try (TFloat32 input = Tensors.of(step.patches());
        TFloat32 truth = Tensors.of(Shape.of(step.labels().length, classes), oneHot);
        TFloat32 corrected = TFloat32.scalarOf((float) (step.learningRate() * correction))) {
      Session.Runner runner =
          session
              .runner()
              .feed(network.patches(), input)
              .feed(targets, truth)
              .feed(rate, corrected);
      updates.forEach(runner::addTarget);
      return Tensors.run(runner.fetch(loss));
    }
  }

  float[] valuesOf(String weight) {
    return Tensors.run(session.runner().fetch(requireNonNull(weights.variables().get(weight))));
  }

  private Operand<TFloat32> crossEntropy(Operand<TFloat32> truth) {
    Operand<TFloat32> logLikelihood =
        tf.reduceSum(tf.math.mul(truth, tf.nn.logSoftmax(network.logits())), tf.constant(1));
    return tf.math.neg(tf.math.mean(logLikelihood, tf.constant(0)));
  }

  private List<Op> adam(Operand<TFloat32> objective) {
    Map<String, Variable<TFloat32>> trained = weights.variables();
    Output<?>[] gradients =
        graph.addGradients(
            objective.asOutput(),
            trained.values().stream().map(Variable::asOutput).toArray(Output<?>[]::new));
    // A weight updated early would race with the gradients that still read it.
    Ops afterGradients =
        tf.withControlDependencies(Arrays.stream(gradients).<Op>map(gradient -> gradient).toList());
    List<Op> ops = new ArrayList<>();
    trained.forEach(
        (name, variable) -> {
          long[] shape = variable.shape().asArray();
          ops.add(
              afterGradients.train.applyAdam(
                  variable,
                  weights.add(name + "/mean", Weights.Initializer.ZEROS, shape),
                  weights.add(name + "/variance", Weights.Initializer.ZEROS, shape),
                  // With powers of zero the op makes no bias correction; it is in the rate.
                  tf.constant(0f),
                  tf.constant(0f),
                  rate,
                  tf.constant(BETA1),
                  tf.constant(BETA2),
                  tf.constant(1e-8f),
                  gradients[ops.size()].expect(TFloat32.class)));
        });
    return ops;
  }
}
