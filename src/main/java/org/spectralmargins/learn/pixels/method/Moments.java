package org.spectralmargins.learn.pixels.method;

/**
 * The mean and the standard deviation of some values.
 *
 * @param deviation with n - 1 in the divisor, so NaN for fewer than two
 */
public record Moments(double mean, double deviation) {
  public static Moments of(float[] values) {
    double sum = 0;
    for (float value : values) {
      sum += value;
    }
    double mean = sum / values.length;
    double squares = 0;
    for (float value : values) {
      squares += (value - mean) * (value - mean);
    }
    return new Moments(mean, Math.sqrt(squares / Math.max(0, values.length - 1)));
  }
}
