package org.spectralmargins.image;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.Optional;

/** Reads chosen channels of another reader, asking for consecutive ones together. */
final class ChannelSelection implements BlockReader {
  private static final int STRIP_SAMPLES = 1 << 19;

  private final BlockReader source;
  private final int[] channels;
  private final Cube.Access access;
  private final Scratch scratch = new Scratch();

  ChannelSelection(BlockReader source, int[] channels, Cube.Access access) {
    this.source = source;
    this.channels = channels;
    this.access = access;
  }

  @Override
  public void read(Region region, int first, float[][] planes) {
    for (int start = 0, end = 1; start < planes.length; start = end++) {
      while (end < planes.length && channels[first + end] == channels[first + end - 1] + 1) {
        end++;
      }
      if (access == Cube.Access.BY_PIXEL && end < planes.length) {
        readSpan(region, first, planes);
        return;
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
    return source
        .binned(side, ceiling)
        .map(binned -> new ChannelSelection(binned, channels, access));
  }

  /** With all the channels between them, which cost nothing more. */
  private void readSpan(Region region, int first, float[][] planes) {
    IntSummaryStatistics span =
        Arrays.stream(channels, first, first + planes.length).summaryStatistics();
    int count = span.getMax() - span.getMin() + 1;
    for (Region strip : region.strips(Math.max(1, STRIP_SAMPLES / count))) {
      float[][] all = scratch.planes(count, strip.area());
      source.read(strip, span.getMin(), all);
      for (int i = 0; i < planes.length; i++) {
        strip.copy(all[channels[first + i] - span.getMin()], region, planes[i]);
      }
    }
  }
}
