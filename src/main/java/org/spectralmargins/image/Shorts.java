package org.spectralmargins.image;

/** Turns 16-bit samples into floats, which is most of the time of reading a raw cube. */
public final class Shorts {
  /** From Java 20 the JIT converts whole vectors of signed shorts to floats. */
  private static final boolean VECTOR_CASTS = Runtime.version().feature() >= 20;

  private static final float BIAS = 0x1p23f;
  private static final int BIAS_BITS = Float.floatToRawIntBits(BIAS);

  private Shorts() {}

  /** Unsigned samples as they are. {@code samples} is scratch afterwards. */
  public static void unsignedToFloats(short[] samples, float[] out, int count) {
    if (VECTOR_CASTS) {
      toSigned(samples, count);
      fromSigned(samples, out, count);
    } else {
      for (int i = 0; i < count; i++) {
        out[i] = toFloat(samples[i] & 0xffff);
      }
    }
  }

  /** A count under 2^23. Putting it into a float's fraction is twice as quick as converting it. */
  public static float toFloat(int count) {
    return Float.intBitsToFloat(BIAS_BITS | count) - BIAS;
  }

  private static void toSigned(short[] samples, int count) {
    for (int i = 0; i < count; i++) {
      samples[i] ^= Short.MIN_VALUE;
    }
  }

  private static void fromSigned(short[] samples, float[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = samples[i] + 32768f;
    }
  }
}
