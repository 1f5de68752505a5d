package org.spectralmargins.network.engine;

import org.spectralmargins.network.Request;
import org.tensorflow.Result;
import org.tensorflow.Session;
import org.tensorflow.Tensor;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.ndarray.buffer.DataBuffers;
import org.tensorflow.types.TFloat32;

/** Arrays as native tensors, and back. */
final class Tensors {
  private Tensors() {}

  static TFloat32 of(Request.Tensor tensor) {
    return Tensor.of(
        TFloat32.class, Shape.of(tensor.shape()), DataBuffers.of(tensor.bytes(), true, false));
  }

  static TFloat32 of(Shape shape, float[] values) {
    return TFloat32.tensorOf(shape, DataBuffers.of(values, true, false));
  }

  /** Runs the graph and returns its first fetched tensor. */
  static float[] run(Session.Runner runner) {
    try (Result result = runner.run()) {
      float[] values = new float[Math.toIntExact(result.get(0).size())];
      result.get(0).asRawTensor().data().asFloats().read(values);
      return values;
    }
  }
}
