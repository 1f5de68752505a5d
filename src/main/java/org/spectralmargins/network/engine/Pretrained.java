package org.spectralmargins.network.engine;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.spectralmargins.network.StoredWeight;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.ndarray.buffer.DataBuffers;
import org.tensorflow.ndarray.buffer.layout.DataLayouts;

/**
 * Weights from safetensors files.
 *
 * @param adapts whether they may be fitted to a network with other bands, frames or side
 */
record Pretrained(Map<String, StoredWeight> stored, boolean adapts) implements Weights.Source {
  @Override
  public float[] valuesOf(String name, Shape shape, Weights.Initializer initializer)
      throws IOException {
    StoredWeight weight = stored.get(name);
    if (weight == null) {
      throw new IOException("the weight " + name + " is missing");
    }
    long[] from = weight.shape();
    long[] to = shape.asArray();
    if (Arrays.equals(from, to)) {
      return read(weight);
    }
    if (adapts && differInSecondOnly(from, to)) {
      int have = (int) from[1];
      int want = (int) to[1];
      if (name.contains("patch_embeddings")) {
        return widened(read(weight), (int) to[0], have, want);
      }
      if (name.endsWith("time_embeddings")) {
        return resized(read(weight), 1, have, want);
      }
      int across = (int) Math.sqrt(have - 1);
      if (name.endsWith("position_embeddings") && across > 0 && across * across + 1 == have) {
        return positions(read(weight), across, (int) Math.sqrt(want - 1), (int) to[2]);
      }
    }
    throw new IOException(
        "the weight %s has the shape %s, where %s is needed"
            .formatted(name, Arrays.toString(from), Arrays.toString(to)));
  }

  private static boolean differInSecondOnly(long[] from, long[] to) {
    return from.length == to.length
        && IntStream.range(0, to.length).allMatch(i -> i == 1 || from[i] == to[i]);
  }

  /**
   * The new channels take the old ones' kernels in turn, or several each if they are fewer. Their
   * sum stays the same, and so does the answer to a grey picture.
   */
  private static float[] widened(float[] kernel, int outputs, int have, int want) {
    int area = kernel.length / outputs / have;
    int pairs = Math.max(have, want);
    float[] wide = new float[outputs * want * area];
    for (int output = 0; output < outputs; output++) {
      for (int pair = 0; pair < pairs; pair++) {
        int repeats = (pairs - pair % have + have - 1) / have;
        for (int i = 0; i < area; i++) {
          wide[(output * want + pair % want) * area + i] +=
              kernel[(output * have + pair % have) * area + i] / repeats;
        }
      }
    }
    return wide;
  }

  /** The class token's row stays, and the square grid after it is resized. */
  private static float[] positions(float[] table, int have, int want, int width) {
    float[] rows = resized(Arrays.copyOfRange(table, width, table.length), 1, have, want);
    float[] grid = resized(rows, want, have, want);
    return FloatBuffer.allocate(width + grid.length).put(table, 0, width).put(grid).array();
  }

  /** Linear interpolation along the middle one of three axes, between the centres of its cells. */
  private static float[] resized(float[] values, int outer, int have, int want) {
    int inner = values.length / outer / have;
    float[] resized = new float[outer * want * inner];
    for (int i = 0; i < resized.length; i++) {
      double place = Math.max(0, (i / inner % want + 0.5) * have / want - 0.5);
      int below = (int) place;
      int start = i / inner / want * have * inner + i % inner;
      float low = values[start + below * inner];
      float high = values[start + Math.min(have - 1, below + 1) * inner];
      resized[i] = (float) (low + (high - low) * (place - below));
    }
    return resized;
  }

  private static float[] read(StoredWeight weight) throws IOException {
    byte[] bytes = new byte[Math.toIntExact(weight.bytes())];
    try (RandomAccessFile file = new RandomAccessFile(weight.file(), "r")) {
      file.seek(weight.offset());
      file.readFully(bytes);
    }

    ByteBuffer data = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    float[] values = new float[(int) Shape.of(weight.shape()).size()];
    (switch (weight.type()) {
          case F32 -> DataBuffers.of(data.asFloatBuffer());
          case F16 -> DataLayouts.FLOAT16.applyTo(DataBuffers.of(data.asShortBuffer()));
          case BF16 -> DataLayouts.BFLOAT16.applyTo(DataBuffers.of(data.asShortBuffer()));
        })
        .read(values);
    return values;
  }
}
