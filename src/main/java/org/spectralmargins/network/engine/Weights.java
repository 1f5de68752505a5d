package org.spectralmargins.network.engine;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.tensorflow.Operand;
import org.tensorflow.Session;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.op.Ops;
import org.tensorflow.op.core.Placeholder;
import org.tensorflow.op.core.Variable;
import org.tensorflow.types.TFloat32;

/**
 * The named variables of one graph. Their first values are fed, so the graph itself stays small.
 */
final class Weights {
  private final Ops tf;
  private final Source source;
  private final Map<String, Variable<TFloat32>> variables = new LinkedHashMap<>();
  private final List<Consumer<Session>> initializers = new ArrayList<>();

  /** Draws the value at an index of a fresh weight. */
  @FunctionalInterface
  interface Initializer {
    Initializer ZEROS = (index, random) -> 0;

    double draw(int index, Random random);

    /** He's normal distribution, which keeps the variance through a ReLU. */
    static Initializer forRelu(long inputs) {
      return (index, random) -> random.nextGaussian() * Math.sqrt(2.0 / (double) inputs);
    }
  }

  /** Where first values come from. */
  @FunctionalInterface
  interface Source {
    float[] valuesOf(String name, int size, Initializer initializer);

    static Source drawnWith(Random random) {
      return (name, size, initializer) -> {
        float[] values = new float[size];
        for (int i = 0; i < size; i++) {
          values[i] = (float) initializer.draw(i, random);
        }
        return values;
      };
    }
  }

  Weights(Ops tf, Source source) {
    this.tf = tf;
    this.source = source;
  }

  Variable<TFloat32> add(String name, Initializer initializer, long... dimensions) {
    Shape shape = Shape.of(dimensions);
    Variable<TFloat32> variable =
        tf.withName(name.replace('/', '.')).variable(shape, TFloat32.class);
    Placeholder<TFloat32> first = tf.placeholder(TFloat32.class);
    Operand<TFloat32> assign = tf.assign(variable, first);
    initializers.add(
        session -> {
          try (TFloat32 values =
              Tensors.of(
                  shape, source.valuesOf(name, Math.toIntExact(shape.size()), initializer))) {
            session.runner().feed(first, values).addTarget(assign).run().close();
          }
        });
    variables.put(name, variable);
    return variable;
  }

  /** Those added so far, by name. */
  Map<String, Variable<TFloat32>> variables() {
    return new LinkedHashMap<>(variables);
  }

  void initialize(Session session) {
    initializers.forEach(initializer -> initializer.accept(session));
  }
}
