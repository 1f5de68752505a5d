package org.spectralmargins.network.engine;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spectralmargins.network.Precision;
import org.spectralmargins.network.Request;
import org.tensorflow.Operand;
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

  record Answer(Shape shape, float[] values) {}

  static TFloat32 of(Request.Tensor tensor) {
    return Tensor.of(
        TFloat32.class, Shape.of(tensor.shape()), DataBuffers.of(tensor.bytes(), true, false));
  }

  static TFloat32 of(Shape shape, float[] values) {
    return TFloat32.tensorOf(shape, DataBuffers.of(values, true, false));
  }

  static Request.Tensor copyOf(Tensor tensor) {
    byte[] bytes = new byte[Math.toIntExact(tensor.numBytes())];
    tensor.asRawTensor().data().read(bytes);
    return new Request.Tensor(tensor.shape().asArray(), bytes);
  }

  static float[] values(Tensor tensor) {
    float[] values = new float[Math.toIntExact(tensor.size())];
    tensor.asRawTensor().data().asFloats().read(values);
    return values;
  }

  /** Runs a graph on some values, and returns what is fetched. */
  static List<Answer> run(Session.Runner runner, Map<Operand<TFloat32>, Request.Tensor> fed) {
    List<TFloat32> inputs = new ArrayList<>();
    try {
      fed.forEach(
          (end, values) -> {
            inputs.add(of(values));
            runner.feed(end, inputs.get(inputs.size() - 1));
          });
      return run(runner);
    } finally {
      inputs.forEach(TFloat32::close);
    }
  }

  static List<Answer> run(Session.Runner runner) {
    try (Result result = runner.run()) {
      return IntStream.range(0, result.size())
          .mapToObj(result::get)
          .map(tensor -> new Answer(tensor.shape(), values(tensor)))
          .toList();
    }
  }

  /** Answers for some patches at a time, and joins the answers. */
  static float[] inParts(
      Request.Tensor patches, int partSize, Function<Request.Tensor, List<Answer>> run) {
    return joined(
        patches.parts(partSize).stream().map(part -> run.apply(part).get(0).values).toList());
  }

  /** The answer to {@link Request.Describe}, from runs that fetch probabilities and structures. */
  static float[] described(
      Request.Tensor patches, int partSize, Function<Request.Tensor, List<Answer>> run) {
    List<List<Answer>> parts = patches.parts(partSize).stream().map(run).toList();
    int probabilities = parts.stream().mapToInt(part -> part.get(0).values.length).sum();
    float[] sizes = {
      (float) Math.floorDiv(probabilities, patches.count()),
      (float) parts.get(0).get(1).shape.get(-1)
    };
    return joined(
        Stream.concat(
                Stream.of(sizes),
                Stream.of(0, 1).flatMap(i -> parts.stream().map(part -> part.get(i).values)))
            .toList());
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
