package org.spectralmargins.network;

import java.util.Locale;

/** The arithmetic of matrix products and convolutions. Weights are always kept as 32-bit floats. */
public enum Precision {
  FP32,
  /** Faster where the processor has it, and fatal on some that do not: see {@link Bf16Probe}. */
  BF16;

  public static Precision named(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT));
  }
}
