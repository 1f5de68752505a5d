package org.spectralmargins.polarimetry;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Median;
import org.spectralmargins.image.SparseSample;

/** What a sample of a Mueller image's pixels gives away of how the image was stored. */
public final class Symptoms {
  /** What is darker than this share of the specimen may be its holder. */
  public static final double HOLDER = 0.2;

  private static final int RUNS = 64;
  private static final double THROUGHOUT = 0.8;

  /** Noise and a poor calibration lift an element no further than this over m00. */
  private static final double LARGEST_RATIO = 1.3;

  /** With m00 over this, elements of about 1 would leave under 3% of the light polarized. */
  private static final double CLEARLY_COUNTS = 50;

  /** No share of the light, such as a reflectivity, is over this. */
  private static final double MOST_REFLECTIVITY = 1.5;

  private final MatrixShape shape;
  private final SparseSample sample;
  private final float[][] m;

  /** Of one wavelength, row by row. */
  public Symptoms(Cube set) {
    shape = MatrixShape.of(set);
    sample = new SparseSample(set, RUNS);
    m = sample.planes();
  }

  /** Whether the specimen keeps Q and reverses U nearly everywhere, as a mirror does. */
  public boolean looksMirrored() {
    int[] lit = between(HOLDER * sample.quantile(0, 0.98), Double.POSITIVE_INFINITY);
    float[] q = m[shape.columns() + 1];
    float[] u = m[2 * shape.columns() + 2];
    // Large scatterers reverse V by themselves, so it only counts beside U.
    float[] v = shape.isFull() ? m[15] : u;
    long mirrored =
        Arrays.stream(lit)
            .filter(i -> q[i] > 0 && u[i] < -0.01 * m[0][i] && u[i] + v[i] < 0)
            .count();
    return mirrored > THROUGHOUT * lit.length;
  }

  /**
   * Whether m00 is an intensity and the other elements are ratios to it. They then stay within 1,
   * and either outgrow m00 where it is dark, or are tiny beside it, or do not follow it.
   */
  public boolean looksDivided() {
    int[] dark = between(0, sample.quantile(0, 0.1 + 0.9 * sample.shareBelow(0, Float.MIN_NORMAL)));
    int[] bright = between(sample.quantile(0, 0.9), Double.POSITIVE_INFINITY);
    double darkM00 = median(0, dark);
    double brightM00 = median(0, bright);
    double darkRest = polarized(dark);
    double brightRest = polarized(bright);
    boolean isOne = Math.abs(darkM00 - 1) + Math.abs(brightM00 - 1) < 0.01;
    if (isOne || !(brightRest > 0.01 && largestElement(bright) < LARGEST_RATIO)) {
      return false;
    }
    if (brightM00 > CLEARLY_COUNTS
        || brightRest > LARGEST_RATIO * brightM00
        || (darkRest > LARGEST_RATIO * darkM00 && darkRest > 0.5 * brightRest)) {
      return true;
    }
    // It is 1 where the elements follow m00. Darker tissue depolarizes less, which lowers it, and
    // so reflectivities need stronger evidence.
    double slope = Math.log(brightRest / darkRest) / Math.log(brightM00 / darkM00);
    return brightM00 - darkM00 > Math.max(0.04 * brightM00, 5 * noise())
        && (brightM00 > MOST_REFLECTIVITY ? slope < 0.25 : slope < 0.1 && brightRest > 0.08);
  }

  private int[] between(double least, double most) {
    return IntStream.range(0, m[0].length)
        .filter(i -> m[0][i] > 0 && m[0][i] >= least && m[0][i] <= most)
        .toArray();
  }

  /** The size of the other elements: m00 without depolarization. Medians leave the noise out. */
  private double polarized(int[] pixels) {
    return Math.sqrt(
        IntStream.range(1, m.length).mapToDouble(k -> Math.pow(median(k, pixels), 2)).sum() / 3);
  }

  private double largestElement(int[] pixels) {
    return Median.of(
            Arrays.stream(pixels)
                .mapToDouble(
                    i ->
                        IntStream.range(1, m.length)
                            .mapToDouble(k -> Math.abs(m[k][i]))
                            .max()
                            .orElseThrow())
                .filter(Double::isFinite))
        .orElse(Double.NaN);
  }

  private double median(int element, int[] pixels) {
    return Median.of(Arrays.stream(pixels).mapToDouble(i -> m[element][i]).filter(Double::isFinite))
        .orElse(Double.NaN);
  }

  /** The usual step of m01 between neighbours. */
  private double noise() {
    return Median.of(
            IntStream.range(1, m[1].length)
                .mapToDouble(i -> Math.abs(m[1][i] - m[1][i - 1]))
                .filter(Double::isFinite))
        .orElse(0);
  }
}
