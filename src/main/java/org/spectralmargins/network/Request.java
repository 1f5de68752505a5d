package org.spectralmargins.network;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.spectralmargins.learn.model.Patches;

/** What the engine can be asked. Each is answered by a {@link Reply}. */
public sealed interface Request extends Serializable {
  /** Loads a SavedModel, which then answers {@link Predict}. */
  record Load(String folder) implements Request {}

  /** Builds a network with random weights, which then answers every other request. */
  record Create(Blueprint blueprint, long seed) implements Request {}

  /** Answered with the probabilities, ordered by patch and then class. */
  record Predict(Tensor patches) implements Request {}

  /** One step of the optimiser, answered with the loss before it. */
  record Step(Tensor patches, int[] labels, float learningRate) implements Request {}

  /** Answered with the values of one weight. */
  record Fetch(String weight) implements Request {}

  /** Writes a SavedModel of a network that uses all or some of the trained weights. */
  record Export(Blueprint blueprint, String folder) implements Request {}

  /** Floats as the bytes that TensorFlow wants, which also cross the pipe fastest. */
  record Tensor(long[] shape, byte[] bytes) implements Serializable {
    public static Tensor of(Patches patches) {
      ByteBuffer bytes =
          ByteBuffer.allocate(Float.BYTES * patches.values().length).order(ByteOrder.nativeOrder());
      bytes.asFloatBuffer().put(patches.values());
      long[] shape = {patches.count(), patches.side(), patches.side(), patches.channels()};
      return new Tensor(shape, bytes.array());
    }
  }
}
