package org.spectralmargins.io.raw;

import com.twelvemonkeys.imageio.metadata.tiff.Half;
import java.nio.ByteBuffer;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.image.Shorts;

/** Stored samples as numbers, and back. */
public final class Samples {
  private Samples() {}

  public static double get(SampleType type, ByteBuffer bytes, int at) {
    return switch (type) {
      case UINT8 -> Byte.toUnsignedInt(bytes.get(at));
      case INT16 -> bytes.getShort(at);
      case UINT16 -> bytes.getChar(at);
      case INT32 -> bytes.getInt(at);
      case UINT32 -> (double) Integer.toUnsignedLong(bytes.getInt(at));
      case INT64 -> (double) bytes.getLong(at);
      case UINT64 -> (double) bytes.getLong(at) + (bytes.getLong(at) < 0 ? 0x1p64 : 0);
      case FLOAT32 -> bytes.getFloat(at);
      case FLOAT64 -> bytes.getDouble(at);
      case INT8 -> bytes.get(at);
      case FLOAT16 -> Half.shortBitsToFloat(bytes.getShort(at));
    };
  }

  /**
   * Samples that lie {@code stride} bytes apart. Choosing the type inside the loop takes twice as
   * long.
   */
  public static void toFloats(
      SampleType type, ByteBuffer bytes, int start, int stride, float[] out, int at, int count) {
    if (type == SampleType.FLOAT32 && stride == Float.BYTES) {
      bytes.slice(start, count * stride).order(bytes.order()).asFloatBuffer().get(out, at, count);
      return;
    }
    switch (type) {
      case UINT8 -> {
        for (int i = 0; i < count; i++) {
          out[at + i] = Shorts.toFloat(bytes.get(start + i * stride) & 0xff);
        }
      }
      case INT16 -> {
        for (int i = 0; i < count; i++) {
          out[at + i] = bytes.getShort(start + i * stride);
        }
      }
      case UINT16 -> {
        for (int i = 0; i < count; i++) {
          out[at + i] = bytes.getChar(start + i * stride);
        }
      }
      case INT32 -> {
        for (int i = 0; i < count; i++) {
          out[at + i] = (float) bytes.getInt(start + i * stride);
        }
      }
      case FLOAT32 -> {
        for (int i = 0; i < count; i++) {
          out[at + i] = bytes.getFloat(start + i * stride);
        }
      }
      case FLOAT64 -> {
        for (int i = 0; i < count; i++) {
          out[at + i] = (float) bytes.getDouble(start + i * stride);
        }
      }
      default -> {
        for (int i = 0; i < count; i++) {
          out[at + i] = (float) get(type, bytes, start + i * stride);
        }
      }
    }
  }

  /** Puts samples that the type can hold at the start of a buffer, whose position stays. */
  public static void fromFloats(
      SampleType type, float[] samples, int first, int count, ByteBuffer bytes) {
    switch (type) {
      case FLOAT32 -> bytes.asFloatBuffer().put(samples, first, count);
      case UINT8 -> {
        for (int i = 0; i < count; i++) {
          bytes.put(i, (byte) (samples[first + i] + 0.5f));
        }
      }
      default -> {
        ByteBuffer next = bytes.duplicate().order(bytes.order());
        for (int i = 0; i < count; i++) {
          put(type, next, samples[first + i]);
        }
      }
    }
  }

  /** Appends a value that the type can hold, rounding it for the integer types. */
  public static void put(SampleType type, ByteBuffer bytes, double value) {
    switch (type) {
      case UINT8 -> bytes.put((byte) Math.round(value));
      case INT16, UINT16 -> bytes.putShort((short) Math.round(value));
      case INT32, UINT32 -> bytes.putInt((int) Math.round(value));
      case INT64, UINT64 -> bytes.putLong(Math.round(value < 0x1p63 ? value : value - 0x1p64));
      case FLOAT32 -> bytes.putFloat((float) value);
      case FLOAT64 -> bytes.putDouble(value);
      case INT8, FLOAT16 -> throw new IllegalArgumentException(type + " is only read");
    }
  }
}
