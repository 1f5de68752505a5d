package org.spectralmargins.image;

import java.util.Arrays;
import java.util.Optional;

/** Reads chosen channels of another reader, asking for consecutive ones together. */
record ChannelSelection(BlockReader source, int[] channels) implements BlockReader {
  @Override
  public void read(Region region, int first, float[][] planes) {
    for (int start = 0, end = 1; start < planes.length; start = end++) {
      while (end < planes.length && channels[first + end] == channels[first + end - 1] + 1) {
        end++;
      }
      source.read(region, channels[first + start], Arrays.copyOfRange(planes, start, end));
    }
  }

  @Override
  public double[] readExactly(Region region, int channel) {
    return source.readExactly(region, channels[channel]);
  }

  @Override
  public Optional<BlockReader> binned(int side, float ceiling) {
    return source.binned(side, ceiling).map(binned -> new ChannelSelection(binned, channels));
  }
}
