package org.spectralmargins.network.engine;

import static org.spectralmargins.network.engine.Layers.REST;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.UnaryOperator;
import org.tensorflow.Operand;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

/**
 * Attention rollout: how much each token of the input has gone into the class token.
 *
 * <p>Each step of attention is a matrix, half the identity and half the mean of its heads. Only one
 * row of their product is wanted, so that row is carried from the last step back to the first, and
 * no matrix over all tokens is ever made. The row is ordered by patch, frame and token of the
 * frame, and the frames share the class token's entry equally.
 */
final class Rollout {
  private final Ops tf;
  private final Layers layers;
  private final int frames;
  private final int places;
  private final Deque<UnaryOperator<Operand<TFloat32>>> lastStepFirst = new ArrayDeque<>();

  Rollout(Layers layers, int frames, int places) {
    this.tf = layers.tf();
    this.layers = layers;
    this.frames = frames;
    this.places = places;
  }

  /** The attention is ordered by patch and frame, head, query and key. */
  void addWithinFrames(Operand<TFloat32> attention) {
    lastStepFirst.push(
        row -> {
          Operand<TFloat32> next = through(row, attention, frames, places + 1);
          Operand<TFloat32> shared = layers.mean(layers.slice(next, 2, 0, 1), 1);
          return layers.join(
              2, tf.tile(shared, tf.constant(new int[] {1, frames, 1})), withoutClassToken(next));
        });
  }

  /** The attention is ordered by patch and place, head, query and key. */
  void addAcrossFrames(Operand<TFloat32> attention) {
    lastStepFirst.push(
        row -> {
          Operand<TFloat32> byPlace = layers.transpose(withoutClassToken(row), 0, 2, 1);
          Operand<TFloat32> next = through(byPlace, attention, places, frames);
          return layers.join(2, layers.slice(row, 2, 0, 1), layers.transpose(next, 0, 2, 1));
        });
  }

  /** Ordered by patch, frame and place. */
  Operand<TFloat32> ofClassToken() {
    float[][][] start = new float[1][frames][places + 1];
    for (float[] frame : start[0]) {
      frame[0] = 1f / frames;
    }
    Operand<TFloat32> row = tf.constant(start);
    for (UnaryOperator<Operand<TFloat32>> step : lastStepFirst) {
      row = step.apply(row);
    }
    return withoutClassToken(row);
  }

  private Operand<TFloat32> through(
      Operand<TFloat32> row, Operand<TFloat32> attention, int groups, int length) {
    Operand<TFloat32> matrices =
        layers.reshape(layers.mean(attention, 1), REST, groups, length, length);
    Operand<TFloat32> product =
        tf.train.batchMatMul(
            layers.reshape(row, REST, groups, 1, length), matrices, TFloat32.class);
    return layers.scaled(tf.math.add(layers.reshape(product, REST, groups, length), row), 0.5);
  }

  private Operand<TFloat32> withoutClassToken(Operand<TFloat32> row) {
    return layers.slice(row, 2, 1, places);
  }
}
