package org.spectralmargins.network.engine;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.tensorflow.Result;
import org.tensorflow.Session;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.op.Op;
import org.tensorflow.op.Ops;
import org.tensorflow.op.core.Placeholder;
import org.tensorflow.op.core.Variable;
import org.tensorflow.types.TFloat32;

/**
 * The named variables of one graph. Their values are fed, so the graph itself stays small. They are
 * read and written all at once, because a session optimises the graph anew for each kind of run.
 */
final class Weights {
  private final Ops tf;
  private final Map<String, Variable<TFloat32>> borrowed;
  private final Map<String, Entry> entries = new LinkedHashMap<>();

  private record Entry(
      Variable<TFloat32> variable,
      Initializer initializer,
      Placeholder<TFloat32> value,
      Op assign) {}

  /** Draws the value at an index of a fresh weight. */
  @FunctionalInterface
  interface Initializer {
    Initializer ZEROS = (index, random) -> 0;

    double draw(int index, Random random);

    static Initializer normal(double deviation) {
      return (index, random) -> random.nextGaussian() * deviation;
    }
  }

  /** Where values come from. It is asked in the order in which the weights were added. */
  @FunctionalInterface
  interface Source {
    float[] valuesOf(String name, Shape shape, Initializer initializer) throws IOException;

    static Source drawnWith(Random random) {
      return (name, shape, initializer) -> {
        float[] values = new float[Math.toIntExact(shape.size())];
        for (int i = 0; i < values.length; i++) {
          values[i] = (float) initializer.draw(i, random);
        }
        return values;
      };
    }
  }

  /** Takes values, in the order in which the weights were added. */
  @FunctionalInterface
  interface Sink {
    void accept(String name, float[] values) throws IOException;
  }

  Weights(Ops tf) {
    this(tf, Map.of());
  }

  /** Where a name is among the borrowed ones, that variable is used, and stays its owner's. */
  Weights(Ops tf, Map<String, Variable<TFloat32>> borrowed) {
    this.tf = tf;
    this.borrowed = borrowed;
  }

  Variable<TFloat32> add(String name, Initializer initializer, long... dimensions) {
    if (borrowed.containsKey(name)) {
      return borrowed.get(name);
    }
    Variable<TFloat32> variable =
        tf.withName(name.replace('/', '.')).variable(Shape.of(dimensions), TFloat32.class);
    Placeholder<TFloat32> value = tf.placeholder(TFloat32.class);
    entries.put(name, new Entry(variable, initializer, value, tf.assign(variable, value)));
    return variable;
  }

  /** Those added so far, by name. */
  Map<String, Variable<TFloat32>> variables() {
    Map<String, Variable<TFloat32>> variables = new LinkedHashMap<>();
    entries.forEach((name, entry) -> variables.put(name, entry.variable()));
    return variables;
  }

  void assign(Session session, Source source) throws IOException {
    if (entries.isEmpty()) {
      return;
    }
    List<TFloat32> tensors = new ArrayList<>();
    try {
      Session.Runner runner = session.runner();
      for (Map.Entry<String, Entry> named : entries.entrySet()) {
        Entry entry = named.getValue();
        Shape shape = entry.variable().shape();
        TFloat32 tensor =
            Tensors.of(shape, source.valuesOf(named.getKey(), shape, entry.initializer()));
        tensors.add(tensor);
        runner.feed(entry.value(), tensor).addTarget(entry.assign());
      }
      runner.run().close();
    } finally {
      tensors.forEach(TFloat32::close);
    }
  }

  void read(Session session, Sink sink) throws IOException {
    if (entries.isEmpty()) {
      return;
    }
    Session.Runner runner = session.runner();
    entries.values().forEach(entry -> runner.fetch(entry.variable()));
    try (Result result = runner.run()) {
      int index = 0;
      for (String name : entries.keySet()) {
        sink.accept(name, Tensors.values(result.get(index++)));
      }
    }
  }
}
