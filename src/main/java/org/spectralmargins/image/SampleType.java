package org.spectralmargins.image;

import java.util.Locale;

/** How a file or an image stores one sample. */
public enum SampleType {
  UINT8(1, 255),
  INT16(2, Short.MAX_VALUE),
  UINT16(2, 65535),
  INT32(4, Integer.MAX_VALUE),
  UINT32(4, 4294967295.0),
  INT64(8, 0x1p63),
  UINT64(8, 0x1p64),
  FLOAT32(4, Float.MAX_VALUE),
  FLOAT64(8, Double.MAX_VALUE),
  /** Only arrays hold this and the next, which are {@link #widened} when they are opened. */
  INT8(1, Byte.MAX_VALUE),
  FLOAT16(2, 65504);

  private final int bytes;
  private final double max;

  SampleType(int bytes, double max) {
    this.bytes = bytes;
    this.max = max;
  }

  public int bytes() {
    return bytes;
  }

  public double max() {
    return max;
  }

  public boolean isInteger() {
    return this != FLOAT16 && this != FLOAT32 && this != FLOAT64;
  }

  /** The nearest type that every format can be written in. */
  public SampleType widened() {
    return this == INT8 ? INT16 : this == FLOAT16 ? FLOAT32 : this;
  }

  /** Whether a float holds every value of this type exactly. */
  public boolean fitsFloat() {
    return bytes <= 2 || this == FLOAT32;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
