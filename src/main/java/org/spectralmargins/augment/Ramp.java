package org.spectralmargins.augment;

/** A gain that is not negative, an offset, and limits. Two in a row are again one. */
record Ramp(float gain, float offset, float low, float high) {
  static final Ramp UNCHANGED = of(1, 0);

  static Ramp of(double gain, double offset) {
    return new Ramp((float) Math.max(0, gain), (float) offset, 0, 1);
  }

  /** Scales the distance from a value that stays. */
  static Ramp about(double pivot, double gain) {
    return of(gain, pivot * (1 - gain));
  }

  static float clip(float value) {
    return 1 - positive(1 - positive(value));
  }

  /** The same as max(0, value), which vectorises far worse. */
  private static float positive(float value) {
    return 0.5f * (value + Math.abs(value));
  }

  Ramp then(Ramp next) {
    return new Ramp(
        gain * next.gain, offset * next.gain + next.offset, next.at(low), next.at(high));
  }

  void apply(float[] samples, int count) {
    for (int i = 0; i < count; i++) {
      samples[i] = at(samples[i]);
    }
  }

  private float at(float value) {
    return high - positive((high - low) - positive(gain * value + (offset - low)));
  }
}
