package org.spectralmargins.network.engine;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.spectralmargins.network.Precision;
import org.spectralmargins.network.Request;
import org.tensorflow.Result;
import org.tensorflow.Session;
import org.tensorflow.Tensor;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.ndarray.buffer.DataBuffers;
import org.tensorflow.proto.ConfigProto;
import org.tensorflow.proto.RewriterConfig;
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

  static float[] values(Tensor tensor) {
    float[] values = new float[Math.toIntExact(tensor.size())];
    tensor.asRawTensor().data().asFloats().read(values);
    return values;
  }

  /** Runs the graph and returns its first fetched tensor. */
  static float[] run(Session.Runner runner) {
    try (Result result = runner.run()) {
      return values(result.get(0));
    }
  }

  /** Answers for some patches at a time, and joins the answers. */
  static float[] inParts(
      Request.Tensor patches, int partSize, Function<TFloat32, Session.Runner> runner) {
    List<float[]> answers = new ArrayList<>();
    for (Request.Tensor part : patches.parts(partSize)) {
      try (TFloat32 input = of(part)) {
        answers.add(run(runner.apply(input)));
      }
    }
    return joined(answers);
  }

  /** The answer to {@link Request.Describe}, from runs that fetch probabilities and structures. */
  static float[] described(
      Request.Tensor patches, int partSize, Function<TFloat32, Session.Runner> runner) {
    float[] sizes = new float[2];
    List<float[]> answers = new ArrayList<>(List.of(sizes));
    List<float[]> structures = new ArrayList<>();
    for (Request.Tensor part : patches.parts(partSize)) {
      try (TFloat32 input = of(part);
          Result result = runner.apply(input).run()) {
        sizes[0] = (float) Math.floorDiv(result.get(0).size(), part.count());
        sizes[1] = (float) result.get(1).shape().get(-1);
        answers.add(values(result.get(0)));
        structures.add(values(result.get(1)));
      }
    }
    answers.addAll(structures);
    return joined(answers);
  }

  private static float[] joined(List<float[]> parts) {
    FloatBuffer joined = FloatBuffer.allocate(parts.stream().mapToInt(part -> part.length).sum());
    parts.forEach(joined::put);
    return joined.array();
  }

  /** The settings of a session that computes in a precision. */
  static ConfigProto settings(Precision precision) {
    ConfigProto.Builder settings = ConfigProto.newBuilder().setAllowSoftPlacement(true);
    settings.getGpuOptionsBuilder().setAllowGrowth(true);
    if (precision == Precision.BF16) {
      settings
          .getGraphOptionsBuilder()
          .getRewriteOptionsBuilder()
          .setAutoMixedPrecisionOnednnBfloat16(RewriterConfig.Toggle.ON);
    }
    return settings.build();
  }
}
