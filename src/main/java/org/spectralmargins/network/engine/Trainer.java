package org.spectralmargins.network.engine;

import java.io.DataInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.spectralmargins.learn.model.Patches;
import org.spectralmargins.network.Architecture;
import org.spectralmargins.network.Blueprint;
import org.spectralmargins.network.Recipe;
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
import org.tensorflow.op.train.ApplyMomentum;
import org.tensorflow.types.TFloat32;

/**
 * A network with its loss and its optimiser.
 *
 * <p>A step first adds up the gradients of its parts, and then updates the weights in a run of its
 * own. So a batch may be larger than memory allows, and no update races with the backward pass.
 */
final class Trainer implements Predictor {
  private static final float MOMENTUM = 0.9f;
  private static final float BETA2 = 0.999f;
  private static final float LABEL_SMOOTHING = 0.1f;

  private final Graph graph = new Graph();
  private final Ops tf = Ops.create(graph);
  private final Weights weights = new Weights(tf);
  private final Weights sums = new Weights(tf);
  private final Placeholder<TFloat32> rate = scalar();
  private final Placeholder<TFloat32> shareOfBatch = scalar();

  /** 0 for the first part of a batch, which starts the sums afresh, and 1 for the others. */
  private final Placeholder<TFloat32> carry = scalar();

  private final List<Op> additions = new ArrayList<>();
  private final List<Op> updates = new ArrayList<>();
  private final Blueprint blueprint;
  private final Recipe recipe;
  private final Network network;
  private final Placeholder<TFloat32> targets;
  private final Operand<TFloat32> loss;
  private final Session session;
  private int steps;

  Trainer(Blueprint blueprint, Recipe recipe) throws IOException {
    this.blueprint = blueprint;
    this.recipe = recipe;
    network = Network.build(blueprint, tf, weights);
    targets =
        tf.placeholder(
            TFloat32.class, Placeholder.shape(Shape.of(Shape.UNKNOWN_SIZE, blueprint.classes())));
    loss = crossEntropy(targets);
    Set<String> backbone = new HashSet<>(weights.variables().keySet());
    backbone.removeIf(
        name -> name.startsWith(Architecture.HEAD) && !recipe.pretrained().containsKey(name));
    addOptimizer(isAdam() ? crossEntropy(smoothed(targets)) : loss);

    session = new Session(graph, Tensors.settings(recipe.precision()));
    Weights.Source drawn = Weights.Source.drawnWith(new Random(recipe.seed()));
    Weights.Source stored =
        recipe.pretrained().isEmpty() ? drawn : new Pretrained(recipe.pretrained(), true);
    weights.assign(
        session,
        (name, shape, first) ->
            (backbone.contains(name) ? stored : drawn).valuesOf(name, shape, first));
    sums.assign(session, drawn);
  }

  @Override
  public float[] predict(Request.Tensor patches) {
    return Tensors.inParts(
        patches,
        recipe.partSize(),
        input -> session.runner().feed(network.patches(), input).fetch(network.probabilities()));
  }

  float step(Request.Step step) {
    float before = addGradients(step.patches(), step.labels());
    steps++;
    double correction =
        isAdam() ? Math.sqrt(1 - Math.pow(BETA2, steps)) / (1 - Math.pow(MOMENTUM, steps)) : 1;
    try (TFloat32 corrected = TFloat32.scalarOf((float) (step.learningRate() * correction))) {
      Session.Runner runner = session.runner().feed(rate, corrected);
      updates.forEach(runner::addTarget);
      runner.run().close();
    }
    return before;
  }

  /** The seconds that the gradients of some patches take. */
  float rehearse(int count) {
    Request.Tensor blank =
        Request.Tensor.of(Patches.blank(count, blueprint.side(), blueprint.channels()));
    long start = System.nanoTime();
    addGradients(blank, new int[count]);
    return (float) (System.nanoTime() - start) / 1e9f;
  }

  /** The weights, and the optimiser's state. */
  Map<String, float[]> values() throws IOException {
    Map<String, float[]> values = new HashMap<>();
    weights.read(session, values::put);
    return values;
  }

  /** Plain little-endian floats, in the order of the weights. */
  void save(Path path) throws IOException {
    try (FileOutputStream file = new FileOutputStream(path.toFile())) {
      weights.read(
          session,
          (name, values) -> {
            ByteBuffer bytes =
                ByteBuffer.allocate(Float.BYTES * values.length).order(ByteOrder.LITTLE_ENDIAN);
            bytes.asFloatBuffer().put(values);
            file.write(bytes.array());
          });
      file.getFD().sync();
    }
  }

  void restore(Path path) throws IOException {
    try (DataInputStream file = new DataInputStream(Files.newInputStream(path))) {
      weights.assign(
          session,
          (name, shape, first) -> {
            float[] values = new float[(int) shape.size()];
            byte[] bytes = new byte[Float.BYTES * values.length];
            file.readFully(bytes);
            ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(values);
            return values;
          });
    }
  }

  /** Returns the mean loss. */
  private float addGradients(Request.Tensor patches, int[] labels) {
    float mean = 0;
    int first = 0;
    for (Request.Tensor part : patches.parts(recipe.partSize())) {
      float[] oneHot = new float[part.count() * blueprint.classes()];
      for (int i = 0; i < part.count(); i++) {
        oneHot[i * blueprint.classes() + labels[first + i]] = 1;
      }
      try (TFloat32 input = Tensors.of(part);
          TFloat32 truth = Tensors.of(Shape.of(part.count(), blueprint.classes()), oneHot);
          TFloat32 share = TFloat32.scalarOf((float) part.count() / labels.length);
          TFloat32 carried = TFloat32.scalarOf(first == 0 ? 0 : 1)) {
        Session.Runner runner =
            session
                .runner()
                .feed(network.patches(), input)
                .feed(targets, truth)
                .feed(shareOfBatch, share)
                .feed(carry, carried);
        additions.forEach(runner::addTarget);
        mean += share.getFloat() * Tensors.run(runner.fetch(loss))[0];
      }
      first += part.count();
    }
    return mean;
  }

  private void addOptimizer(Operand<TFloat32> objective) {
    Map<String, Variable<TFloat32>> trained = weights.variables();
    trained.keySet().removeIf(name -> recipe.frozen() && !name.startsWith(Architecture.HEAD));
    Output<?>[] gradients =
        graph.addGradients(
            tf.math.mul(objective, shareOfBatch).asOutput(),
            trained.values().stream().map(Variable::asOutput).toArray(Output<?>[]::new));
    trained.forEach(
        (name, variable) -> {
          Operand<TFloat32> gradient = gradients[updates.size()].expect(TFloat32.class);
          Variable<TFloat32> sum =
              sums.add(name + "/sum", Weights.Initializer.ZEROS, variable.shape().asArray());
          additions.add(tf.assign(sum, tf.math.add(tf.math.mul(sum, carry), gradient)));
          updates.add(update(name, variable, sum));
        });
  }

  private Op update(String name, Variable<TFloat32> variable, Operand<TFloat32> gradient) {
    long[] shape = variable.shape().asArray();
    Variable<TFloat32> mean = weights.add(name + "/mean", Weights.Initializer.ZEROS, shape);
    if (!isAdam()) {
      return tf.train.applyMomentum(
          variable, mean, rate, gradient, tf.constant(MOMENTUM), ApplyMomentum.useNesterov(true));
    }
    return tf.train.applyAdam(
        variable,
        mean,
        weights.add(name + "/variance", Weights.Initializer.ZEROS, shape),
        // With powers of zero the op makes no bias correction; it is in the rate.
        tf.constant(0f),
        tf.constant(0f),
        rate,
        tf.constant(MOMENTUM),
        tf.constant(BETA2),
        tf.constant(1e-8f),
        gradient);
  }

  private Operand<TFloat32> smoothed(Operand<TFloat32> truth) {
    return tf.math.add(
        tf.math.mul(truth, tf.constant(1 - LABEL_SMOOTHING)),
        tf.constant(LABEL_SMOOTHING / blueprint.classes()));
  }

  private Operand<TFloat32> crossEntropy(Operand<TFloat32> truth) {
    Operand<TFloat32> logLikelihood =
        tf.reduceSum(tf.math.mul(truth, tf.nn.logSoftmax(network.logits())), tf.constant(1));
    return tf.math.neg(tf.math.mean(logLikelihood, tf.constant(0)));
  }

  private boolean isAdam() {
    return recipe.optimizer() == Recipe.Optimizer.ADAM;
  }

  private Placeholder<TFloat32> scalar() {
    return tf.placeholder(TFloat32.class, Placeholder.shape(Shape.scalar()));
  }
}
