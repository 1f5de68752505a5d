package org.spectralmargins.network.engine;

import static java.util.Objects.requireNonNull;

import java.io.DataInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.network.Architecture;
import org.spectralmargins.network.Blueprint;
import org.spectralmargins.network.Encoder;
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
import org.tensorflow.proto.ConfigProto;
import org.tensorflow.types.TFloat32;
import org.tensorflow.types.TInt32;

/**
 * A network with its loss and its optimiser.
 *
 * <p>A step first adds up the gradients of its parts, and then updates the weights in a run of its
 * own. So a batch may be larger than memory allows, and no update races with the backward pass.
 */
final class Trainer implements RunningNetwork {
  /** The running mean of the weights covers a tenth of the steps so far, up to so many. */
  private static final int MOST_AVERAGED_STEPS = 200;

  /** Without this limit, a pretrained ConvNeXt forgets all it knew within a few steps. */
  private static final float LONGEST_FINE_TUNING_GRADIENT = 10;

  private static final long REHEARSAL_NANOS = 200_000_000;

  private final Graph graph = new Graph();
  private final Ops tf = Ops.create(graph);
  private final Weights weights = new Weights(tf);
  private final Weights means;
  private final Weights sums = new Weights(tf.withSubScope("sum"));
  private final Placeholder<TFloat32> rate = scalar();
  private final Placeholder<TFloat32> shareOfMean = scalar();
  private final Placeholder<TFloat32> shareOfBatch = scalar();

  /** 0 for the first part of a batch, which starts the sums afresh, and 1 for the others. */
  private final Placeholder<TFloat32> carry = scalar();

  private final List<Op> additions = new ArrayList<>();
  private final List<Op> updates = new ArrayList<>();
  private final int classes;
  private final Recipe recipe;
  private final Network learning;
  private final Network predicting;
  private final Placeholder<TFloat32> targets;
  private final Operand<TFloat32> loss;
  private final Session session;
  private final @Nullable KeptFeatures kept;

  Trainer(Blueprint blueprint, Recipe recipe) throws IOException {
    this.classes = blueprint.classes();
    this.recipe = recipe;
    learning = Network.build(blueprint, tf, weights);
    Map<String, Variable<TFloat32>> fixed = weights.variables();
    fixed.keySet().removeIf(this::isTrained);
    means = new Weights(tf.withSubScope("mean"), fixed);
    predicting = isAveraged() ? Network.build(blueprint, tf.withSubScope("mean"), means) : learning;
    targets =
        tf.placeholder(TFloat32.class, Placeholder.shape(Shape.of(Shape.UNKNOWN_SIZE, classes)));
    // The logits are a matrix, since at rank 4 this operation has a wrong gradient.
    Operand<TFloat32> likelihoods = tf.math.mul(targets, tf.nn.logSoftmax(learning.logits()));
    loss =
        tf.math.mul(
            tf.reduceSum(likelihoods, tf.constant(new int[] {0, 1})), tf.math.neg(shareOfBatch));
    Encoder encoder = blueprint instanceof Blueprint.Dense dense ? dense.encoder() : null;
    addOptimizer(
        encoder == null ? 1 : encoder.rateShare(),
        blueprint instanceof Blueprint.Dense dense
            ? tf.math.sub(
                loss,
                tf.math.mul(tf.constant(Blueprint.Dense.OVERLAP_WEIGHT), overlap(dense.positive())))
            : loss);
    ConfigProto.Builder settings = Tensors.settings(recipe.precision()).toBuilder();
    if (blueprint instanceof Blueprint.Dense && encoder == null) {
      // Its layers are too small to share out well, and the parent needs cores to cut the tiles.
      settings.setIntraOpParallelismThreads(
          Math.max(1, Runtime.getRuntime().availableProcessors() / 2));
    }
    session = new Session(graph, settings.build());
    kept = encoder != null && recipe.frozen() ? new KeptFeatures(session, predicting) : null;
    Weights.Source drawn = Weights.Source.drawnWith(new Random(recipe.seed()));
    Weights.Source stored =
        recipe.pretrained().isEmpty() ? drawn : new Pretrained(recipe.pretrained(), true);
    Weights.Source start =
        (name, shape, first) ->
            learning.backbone().contains(name) || recipe.pretrained().containsKey(name)
                ? stored.valuesOf(name, shape, first)
                : drawn.valuesOf(
                    name,
                    shape,
                    recipe.hasNewHead() && name.startsWith(Architecture.HEAD)
                        ? Weights.Initializer.ZEROS
                        : first);
    weights.assign(session, start);
    sums.assign(session, drawn);
    means.assign(session, start);
  }

  @Override
  public float[] predict(Request.Tensor patches) {
    return Tensors.inParts(
        patches,
        recipe.partSize(),
        part -> run(session.runner().fetch(predicting.probabilities()), predicting, part));
  }

  @Override
  public float[] describe(Request.Tensor patches) {
    return Tensors.described(
        patches,
        recipe.partSize(),
        part ->
            run(
                session.runner().fetch(predicting.probabilities()).fetch(predicting.structure()),
                predicting,
                part));
  }

  float step(Request.Step step) {
    float before = addGradients(step.patches(), step.targets());
    update(
        step.learningRate(),
        (float) Math.min(1, Math.max(1.0 / MOST_AVERAGED_STEPS, 10.0 / (double) step.number())));
    return before;
  }

  /** The seconds of a step. Targets of zero give no gradient, and one part stands for them all. */
  float rehearse(Request.Rehearse rehearsal) {
    List<Request.Tensor> parts = rehearsal.patches().parts(recipe.partSize());
    Request.Tensor part = parts.get(0);
    float[] none = new float[rehearsal.targets() / rehearsal.patches().count() * part.count()];
    double partsInAll = (double) rehearsal.patches().count() / part.count();
    double total = 0;
    int timed = -1;
    for (; timed < 1 || total < REHEARSAL_NANOS; timed++) {
      long start = System.nanoTime();
      addGradients(part, none);
      long middle = System.nanoTime();
      update(0, 0);
      // The first run of a graph also optimises it.
      total +=
          timed < 0
              ? 0
              : partsInAll * (double) (middle - start) + (double) (System.nanoTime() - middle);
    }
    return (float) (total / timed / 1e9);
  }

  /** The weights of the network that predicts. */
  Map<String, float[]> values() throws IOException {
    Map<String, float[]> values = new HashMap<>();
    weights.read(session, values::put);
    means.read(session, values::put);
    return values;
  }

  /** Plain little-endian floats: the weights, the optimiser's state, and the running means. */
  void save(Path path) throws IOException {
    try (FileOutputStream file = new FileOutputStream(path.toFile())) {
      for (Weights part : List.of(weights, means)) {
        part.read(
            session,
            (name, values) -> {
              ByteBuffer bytes =
                  ByteBuffer.allocate(Float.BYTES * values.length).order(ByteOrder.LITTLE_ENDIAN);
              bytes.asFloatBuffer().put(values);
              file.write(bytes.array());
            });
      }
      file.getFD().sync();
    }
  }

  void restore(Path path) throws IOException {
    try (DataInputStream file = new DataInputStream(Files.newInputStream(path))) {
      for (Weights part : List.of(weights, means)) {
        part.assign(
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
  }

  @Override
  public void close() {
    session.close();
    graph.close();
  }

  /** Returns the mean loss. */
  private float addGradients(Request.Tensor patches, float[] wanted) {
    int each = wanted.length / patches.count();
    float mean = 0;
    int first = 0;
    for (Request.Tensor part : patches.parts(recipe.partSize())) {
      float[] own = Arrays.copyOfRange(wanted, first * each, (first + part.count()) * each);
      try (TFloat32 truth = Tensors.of(Shape.of(own.length / classes, classes), own);
          TFloat32 share = TFloat32.scalarOf(1f / patches.count());
          TFloat32 carried = TFloat32.scalarOf(first == 0 ? 0 : 1)) {
        Session.Runner runner =
            session.runner().feed(targets, truth).feed(shareOfBatch, share).feed(carry, carried);

        additions.forEach(runner::addTarget);
        mean += run(runner.fetch(loss), learning, part).get(0).values()[0];
      }
      first += part.count();
    }
    return mean;
  }

  /** Kept features are fed in, so their encoder does not run. */
  private List<Tensors.Answer> run(Session.Runner runner, Network network, Request.Tensor patches) {
    Map<Operand<TFloat32>, Request.Tensor> fed =
        new LinkedHashMap<>(Map.of(network.patches(), patches));
    List<Request.Tensor> features = kept == null ? List.of() : kept.of(patches);
    IntStream.range(0, features.size())
        .forEach(i -> fed.put(network.encoded().get(i), features.get(i)));
    return Tensors.run(runner, fed);
  }

  private boolean isTrained(String name) {
    return !name.contains(ResNetEncoder.STATISTIC)
        && !(recipe.frozen() && learning.backbone().contains(name));
  }

  private void update(float learningRate, float share) {
    try (TFloat32 fedRate = TFloat32.scalarOf(learningRate);
        TFloat32 fedShare = TFloat32.scalarOf(share)) {
      Session.Runner runner = session.runner().feed(rate, fedRate).feed(shareOfMean, fedShare);
      updates.forEach(runner::addTarget);
      runner.run().close();
    }
  }

  /** The soft Jaccard index of a class over the labelled cells, by which a margin is judged. */
  private Operand<TFloat32> overlap(int label) {
    Layers layers = new Layers(tf, weights);
    Operand<TFloat32> found = layers.slice(learning.probabilities(), 1, label, 1);
    Operand<TFloat32> truth = layers.slice(targets, 1, label, 1);
    Operand<TFloat32> others = tf.math.sub(layers.scaled(layers.mean(targets, 1), classes), truth);
    Operand<TInt32> all = tf.constant(new int[] {0, 1});
    Operand<TFloat32> either = tf.reduceSum(tf.math.add(truth, tf.math.mul(found, others)), all);
    return tf.math.div(
        tf.reduceSum(tf.math.mul(found, truth), all), tf.math.add(either, tf.constant(1e-3f)));
  }

  private void addOptimizer(float backboneShare, Operand<TFloat32> objective) {
    Map<String, Variable<TFloat32>> trained = weights.variables();
    trained.keySet().removeIf(name -> !isTrained(name));
    Output<?>[] gradients =
        graph.addGradients(
            objective.asOutput(),
            trained.values().stream().map(Variable::asOutput).toArray(Output<?>[]::new));
    trained.forEach(
        (name, variable) -> {
          Operand<TFloat32> gradient = gradients[additions.size()].expect(TFloat32.class);
          Variable<TFloat32> sum =
              sums.add(name, Weights.Initializer.ZEROS, variable.shape().asArray());
          additions.add(tf.assign(sum, tf.math.add(tf.math.mul(sum, carry), gradient)));
        });
    Optimizers optimizers = new Optimizers(tf, weights, rate);
    Map<String, Variable<TFloat32>> whole = sums.variables();
    UnaryOperator<Operand<TFloat32>> limit =
        recipe.hasNewHead() && !recipe.frozen() && !isAveraged()
            ? optimizers.limiter(whole.values(), LONGEST_FINE_TUNING_GRADIENT)
            : UnaryOperator.identity();
    trained.forEach(
        (name, variable) -> {
          Operand<TFloat32> sum = limit.apply(requireNonNull(whole.get(name)));
          if (isAveraged()) {
            Variable<TFloat32> mean = requireNonNull(means.variables().get(name));
            Operand<TFloat32> next =
                learning.backbone().contains(name)
                    ? optimizers.adam(name, variable, sum, backboneShare)
                    : optimizers.muon(name, variable, sum);
            updates.add(tf.train.applyGradientDescent(mean, shareOfMean, tf.math.sub(mean, next)));
          } else {
            updates.add(optimizers.nesterov(name, variable, sum));
          }
        });
  }

  private boolean isAveraged() {
    return recipe.optimizer() == Recipe.Optimizer.MUON;
  }

  private Placeholder<TFloat32> scalar() {
    return tf.placeholder(TFloat32.class, Placeholder.shape(Shape.scalar()));
  }
}
