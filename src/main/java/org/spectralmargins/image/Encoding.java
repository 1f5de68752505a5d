package org.spectralmargins.image;

/**
 * What stored samples mean.
 *
 * @param scaleFactor the stored value that stands for 1
 * @param noData the stored value that marks a missing sample, or NaN
 * @param saturation the stored value at which the camera saturates, or NaN where unknown
 */
public record Encoding(SampleType type, double scaleFactor, double noData, double saturation) {
  public static final Encoding FLOAT = of(SampleType.FLOAT32);

  /** Samples that mean what they say. */
  public static Encoding of(SampleType type) {
    return new Encoding(type, 1, Double.NaN, Double.NaN);
  }

  public Encoding withType(SampleType newType) {
    return new Encoding(newType, scaleFactor, noData, saturation);
  }

  public Encoding withScaleFactor(double factor) {
    return new Encoding(type, factor, noData, saturation);
  }

  public Encoding withSaturation(double level) {
    return new Encoding(type, scaleFactor, noData, level);
  }

  /** The camera's limit where it is known, otherwise the type's. */
  public double saturationLevel() {
    return Double.isNaN(saturation) ? type.max() : saturation;
  }
}
