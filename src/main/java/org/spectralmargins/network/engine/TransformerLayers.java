package org.spectralmargins.network.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.spectralmargins.network.Architecture;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;
import org.tensorflow.types.TInt32;

/** The two halves of a transformer's layer, on a matrix with a row for each token. */
record TransformerLayers(Layers layers, Architecture.Transformer size) {
  /** What attention within each run of {@code length} rows adds to them. */
  Operand<TFloat32> attention(
      String name,
      Operand<TFloat32> x,
      Operand<TInt32> length,
      Consumer<Operand<TFloat32>> observer) {
    Operand<TFloat32> attended =
        attend(name + "attention", normalize(name + "layernorm_before", x), length, observer);
    return scaled(
        name + "layer_scale1",
        layers.dense(name + "attention.output.dense", attended, size.width()));
  }

  /** The tokens after the second half. */
  Operand<TFloat32> fedForward(String name, Operand<TFloat32> x) {
    Operand<TFloat32> normal = normalize(name + "layernorm_after", x);
    String first = name + "intermediate.dense";
    String second = name + "output.dense";
    Operand<TFloat32> change =
        size.variant().isGated()
            ? layers.swiGlu(first, second, normal, size.mlpWidth())
            : layers.mlp(first, second, normal, size.mlpWidth());
    return layers.tf().math.add(scaled(name + "layer_scale2", change), x);
  }

  /** Self-attention alone, which the observer is shown. */
  Operand<TFloat32> attend(
      String name,
      Operand<TFloat32> x,
      Operand<TInt32> length,
      Consumer<Operand<TFloat32>> observer) {
    Ops tf = layers.tf();
    int headWidth = size.width() / size.heads();
    Operand<TInt32> byHead =
        tf.stack(
            List.of(tf.constant(-1), length, tf.constant(size.heads()), tf.constant(headWidth)));
    List<Operand<TFloat32>> qkv =
        queriesKeysValues(name + ".attention.", x).stream()
            .map(part -> layers.transpose(tf.reshape(part, byHead), 0, 2, 1, 3))
            .toList();
    Operand<TFloat32> scores = layers.products(qkv.get(0), qkv.get(1), true);
    Operand<TFloat32> attention = tf.nn.softmax(layers.scaled(scores, 1 / Math.sqrt(headWidth)));
    observer.accept(attention);
    Operand<TFloat32> mixed = layers.products(attention, qkv.get(2), false);
    return layers.reshape(layers.transpose(mixed, 0, 2, 1, 3), Layers.REST, size.width());
  }

  Operand<TFloat32> normalize(String name, Operand<TFloat32> x) {
    return layers.normalize(name, x, size.epsilon());
  }

  private Operand<TFloat32> scaled(String name, Operand<TFloat32> x) {
    return size.variant().scalesLayers()
        ? layers
            .tf()
            .math
            .mul(x, layers.weights().add(name + ".lambda1", (index, random) -> 1, size.width()))
        : x;
  }

  /** TimeSformer keeps the three in one weight. Splitting that is cheaper than splitting tokens. */
  private List<Operand<TFloat32>> queriesKeysValues(String name, Operand<TFloat32> x) {
    Ops tf = layers.tf();
    int width = size.width();
    if (!size.isDivided()) {
      return Stream.of("query", "key", "value")
          .map(
              part ->
                  size.qkvBias()
                      ? layers.dense(name + part, x, width)
                      : layers.linear(name + part, x, width))
          .toList();
    }
    List<Operand<TFloat32>> parts = new ArrayList<>();
    for (Operand<TFloat32> kernel :
        tf.split(tf.constant(0), layers.kernel(name + "qkv", 3L * width, width), 3L)) {
      parts.add(layers.times(x, kernel));
    }
    if (size.qkvBias()) {
      Operand<TFloat32> bias =
          layers.weights().add(name + "qkv.bias", Weights.Initializer.ZEROS, 3L * width);
      for (int i = 0; i < parts.size(); i++) {
        parts.set(i, tf.nn.biasAdd(parts.get(i), layers.slice(bias, 0, i * width, width)));
      }
    }
    return parts;
  }
}
