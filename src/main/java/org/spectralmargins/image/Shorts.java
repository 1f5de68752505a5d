package org.spectralmargins.image;

/** Turns 16-bit samples into floats, which is most of the time of reading a raw cube. */
public final class Shorts {
  /** From Java 20 the JIT converts whole vectors of shorts to floats. */
  private static final boolean VECTOR_CASTS = Runtime.version().feature() >= 20;

  /** What {@link #toBiasedFloats} adds. */
  private static final float BIAS = VECTOR_CASTS ? 0 : 0x1.8p23f;

  private static final int BIAS_BITS = Float.floatToRawIntBits(BIAS);

  private Shorts() {}

  /** Signed samples plus {@link #BIAS}, exactly. */
  private static void toBiasedFloats(short[] samples, float[] out, int count) {
    if (VECTOR_CASTS) {
      for (int i = 0; i < count; i++) {
        out[i] = samples[i];
      }
    } else {
      // Adding to this float's bits adds to its value, and is twice as quick as converting.
      for (int i = 0; i < count; i++) {
        out[i] = Float.intBitsToFloat(BIAS_BITS + samples[i]);
      }
    }
  }

  /** Unsigned samples as they are. {@code samples} is scratch afterwards. */
  public static void unsignedToFloats(short[] samples, float[] out, int count) {
    for (int i = 0; i < count; i++) {
      samples[i] ^= Short.MIN_VALUE;
    }
    toBiasedFloats(samples, out, count);
    for (int i = 0; i < count; i++) {
      out[i] += 32768 - BIAS;
    }
  }
}
