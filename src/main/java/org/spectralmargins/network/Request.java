package org.spectralmargins.network;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.spectralmargins.learn.model.Patches;

/** What the engine can be asked. Each is answered by a {@link Reply}. */
public sealed interface Request extends Serializable {
  /** Answered, with no values, once TensorFlow has started. */
  record Ping() implements Request {}

  /**
   * Loads a SavedModel, which then answers {@link Predict}. Answered with the shape of its input,
   * in which -1 stands for any size.
   */
  record Load(String folder, Precision precision) implements Request {}

  /** Builds a network, which then answers every request about training. */
  record Create(Blueprint blueprint, Recipe recipe) implements Request {}

  /** A request that carries patches. */
  sealed interface OnPatches extends Request {
    Tensor patches();
  }

  /** Answered with the probabilities, ordered as {@code Classifier.classify} says. */
  record Predict(Tensor patches) implements OnPatches {}

  /**
   * Answered with the number of probabilities for a patch, the size of a place's structure, the
   * probabilities, and then the structures.
   */
  record Describe(Tensor patches) implements Request {}

  /** Answered by a loaded transformer with its rollout, ordered by patch, frame, row and column. */
  record Attend(Tensor patches) implements Request {}

  /**
   * One step of the optimiser, answered with the loss before it.
   *
   * @param targets as in {@link Lessons.Batch}
   * @param number of the step in its run, counted from 1
   */
  record Step(Tensor patches, float[] targets, long number, float learningRate)
      implements OnPatches {}

  /**
   * Times a step with so many targets, and answers with its seconds. A new network stays as it is.
   */
  record Rehearse(Tensor patches, int targets) implements Request {}

  /** Answered with the share of its time on steps and predictions that went on waiting for them. */
  record Waits() implements Request {}

  /** Writes the weights and the optimiser's state into a file. */
  record Save(String file) implements Request {}

  /** Reads what {@link Save} wrote. */
  record Restore(String file) implements Request {}

  /** Writes a SavedModel of the trained network. */
  record Export(Blueprint blueprint, String folder) implements Request {}

  /** Writes a SavedModel of a network whose weights are all in files. */
  record Convert(Blueprint blueprint, Map<String, StoredWeight> weights, String folder)
      implements Request {}

  /** Floats as the bytes that TensorFlow wants, which also cross the pipe fastest. */
  record Tensor(long[] shape, byte[] bytes) implements Serializable {
    public static Tensor of(Patches patches) {
      ByteBuffer bytes =
          ByteBuffer.allocate(Float.BYTES * patches.values().length).order(ByteOrder.nativeOrder());
      bytes.asFloatBuffer().put(patches.values());
      long[] shape = {patches.count(), patches.height(), patches.width(), patches.channels()};
      return new Tensor(shape, bytes.array());
    }

    /** One after another. */
    public static Tensor joined(List<Tensor> parts) {
      if (parts.size() == 1) {
        return parts.get(0);
      }
      ByteBuffer bytes =
          ByteBuffer.allocate(parts.stream().mapToInt(part -> part.bytes.length).sum());
      parts.forEach(part -> bytes.put(part.bytes));
      long[] shape = parts.get(0).shape.clone();
      shape[0] = parts.stream().mapToLong(Tensor::count).sum();
      return new Tensor(shape, bytes.array());
    }

    public int count() {
      return (int) shape[0];
    }

    /** The patches in order, at most {@code size} at a time. */
    public List<Tensor> parts(int size) {
      if (count() <= size) {
        return List.of(this);
      }
      int patchBytes = bytes.length / count();
      List<Tensor> parts = new ArrayList<>();
      for (int first = 0; first < count(); first += size) {
        int end = Math.min(count(), first + size);
        long[] partShape = shape.clone();
        partShape[0] = (long) end - first;
        parts.add(
            new Tensor(partShape, Arrays.copyOfRange(bytes, first * patchBytes, end * patchBytes)));
      }
      return parts;
    }
  }
}
