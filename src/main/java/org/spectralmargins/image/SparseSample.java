package org.spectralmargins.image;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.util.KthSelector;

/** Pixels spread evenly over a cube, enough to judge its levels without reading it. */
public final class SparseSample {
  private static final int RUN = 64;

  private final float[][] samples;

  /** Takes {@code runs} short runs of pixels. */
  public SparseSample(Cube cube, int runs) {
    this(cube, runs, RUN);
  }

  public SparseSample(Cube cube, int runs, int runLength) {
    int length = Math.min(runLength, cube.width());
    samples = new float[cube.channelCount()][runs * length];
    float[][] run = new float[cube.channelCount()][length];
    BlockReader reader = cube.reader();
    for (int i = 0; i < runs; i++) {
      // Golden-ratio steps spread the columns whatever the number of runs.
      int x = (int) ((i * 0.6180339887 % 1) * (cube.width() - length + 1));
      int y = (int) ((i + 0.5) / runs * cube.height());
      reader.read(new Region(x, y, length, 1), 0, run);
      for (int c = 0; c < run.length; c++) {
        System.arraycopy(run[c], 0, samples[c], i * length, length);
      }
    }
  }

  /** The samples themselves, one array a channel. */
  public float[][] planes() {
    return samples;
  }

  /** The value below which {@code share} of a channel's finite samples lie; NaN if it has none. */
  public float quantile(int channel, double share) {
    double[] finite = new double[samples[channel].length];
    int count = 0;
    for (float sample : samples[channel]) {
      if (Float.isFinite(sample)) {
        finite[count++] = sample;
      }
    }
    return count == 0
        ? Float.NaN
        : (float)
            new KthSelector()
                .select(Arrays.copyOf(finite, count), null, (int) Math.round(share * (count - 1)));
  }

  /** The same for two cubes with the same values, and very likely different otherwise. */
  public long fingerprint() {
    long hash = 0;
    for (float[] channel : samples) {
      for (float sample : channel) {
        hash = Long.rotateLeft((hash ^ Float.floatToIntBits(sample)) * 0x9E3779B97F4A7C15L, 29);
      }
    }
    return hash;
  }

  /** The share of a channel's finite samples that lie below a value. */
  public double shareBelow(int channel, double value) {
    int finite = 0;
    int below = 0;
    for (float sample : samples[channel]) {
      finite += Float.isFinite(sample) ? 1 : 0;
      below += Float.isFinite(sample) && sample < value ? 1 : 0;
    }
    return (double) below / Math.max(1, finite);
  }

  /** The median over the given channels of their {@link #quantile}; NaN if none has samples. */
  public double typical(int[] channels, double share) {
    DoubleStream each = Arrays.stream(channels).mapToDouble(channel -> quantile(channel, share));
    return Median.of(each.filter(Double::isFinite)).orElse(Double.NaN);
  }
}
