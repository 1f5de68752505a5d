package org.spectralmargins.image;

/** Which old pixels lie under each new one, along one axis. */
record ResizeAxis(int size, double step) {
  private static final double ROUNDING = 1e-7;

  double from(int i) {
    return Math.max(0, Math.min(size - 1, (i + 0.5) * step - Math.max(1, step) / 2));
  }

  double to(int i) {
    return Math.min(size, Math.max(1, (i + 0.5) * step + Math.max(1, step) / 2));
  }

  int first(int i) {
    return (int) (from(i) + ROUNDING);
  }

  int end(int i) {
    return (int) Math.ceil(to(i) - ROUNDING);
  }

  float[] weights(int i) {
    float[] weights = new float[end(i) - first(i)];
    for (int tap = 0, old = first(i); tap < weights.length; tap++, old++) {
      double overlap = Math.min(to(i), old + 1) - Math.max(from(i), old);
      weights[tap] = (float) (overlap / (to(i) - from(i)));
    }
    return weights;
  }
}
