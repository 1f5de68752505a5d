package org.spectralmargins.image;

import java.util.Arrays;

/** Reads blocks of one cube. It may hold scratch arrays, so each thread needs its own. */
@FunctionalInterface
public interface BlockReader {
  /**
   * Fills the start of {@code planes[i]} with channel {@code firstChannel + i}, row by row.
   *
   * <p>One array a channel, all indexed alike, is the form whose loops the JIT vectorises.
   *
   * @param region lies inside the cube
   */
  void read(Region region, int firstChannel, float[][] planes);

  /**
   * One channel as a camera's unsigned 16-bit counts, which spares converting them.
   *
   * @return false, with nothing read, unless they are stored as just that
   */
  default boolean readCounts(Region region, int channel, short[] counts) {
    return false;
  }

  /** One channel without rounding, for the stored types that do not fit a float. */
  default double[] readExactly(Region region, int channel) {
    float[][] plane = new float[1][region.area()];
    read(region, channel, plane);
    double[] exact = new double[region.area()];
    Arrays.setAll(exact, i -> plane[0][i]);
    return exact;
  }
}
