package org.spectralmargins.network;

import java.io.Serializable;
import java.util.Arrays;

/** Where one tensor lies in a safetensors file. */
public record StoredWeight(String file, long offset, Type type, long[] shape)
    implements Serializable {
  /** The number formats, by their names in the file. */
  public enum Type {
    F32(4),
    F16(2),
    BF16(2);

    private final int bytes;

    Type(int bytes) {
      this.bytes = bytes;
    }
  }

  public long bytes() {
    return Arrays.stream(shape).reduce(type.bytes, Math::multiplyExact);
  }

  /** A stretch of its first axis. */
  public StoredWeight rows(long first, long count) {
    long[] part = shape.clone();
    part[0] = count;
    return new StoredWeight(file, offset + first * (bytes() / shape[0]), type, part);
  }

  public StoredWeight reshaped(long... lengths) {
    return new StoredWeight(file, offset, type, lengths);
  }
}
