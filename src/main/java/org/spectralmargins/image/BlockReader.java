package org.spectralmargins.image;

import java.util.Arrays;
import java.util.Optional;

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

  /** As {@link Binning#of}, if it has a quicker way than through every sample as a float. */
  default Optional<BlockReader> binned(int side, float ceiling) {
    return Optional.empty();
  }

  /** One channel without rounding, for the stored types that do not fit a float. */
  default double[] readExactly(Region region, int channel) {
    float[][] plane = new float[1][region.area()];
    read(region, channel, plane);
    double[] exact = new double[region.area()];
    Arrays.setAll(exact, i -> plane[0][i]);
    return exact;
  }

  /** Gives what {@link #binned} is to. */
  @FunctionalInterface
  interface Binner {
    Optional<BlockReader> binned(int side, float ceiling);
  }

  /** A reader with another way of binning. */
  static BlockReader binning(BlockReader source, Binner binner) {
    return new BlockReader() {
      @Override
      public void read(Region region, int firstChannel, float[][] planes) {
        source.read(region, firstChannel, planes);
      }

      @Override
      public double[] readExactly(Region region, int channel) {
        return source.readExactly(region, channel);
      }

      @Override
      public Optional<BlockReader> binned(int side, float ceiling) {
        return binner.binned(side, ceiling);
      }
    };
  }
}
