package org.spectralmargins.image;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The channels of several cubes of one size, one after another. */
public final class Concatenation {
  private Concatenation() {}

  /** The joined cube, which takes its name and encoding from the first part. */
  public static Cube of(List<Cube> parts) {
    Cube head = parts.get(0);
    if (parts.size() == 1) {
      return head;
    }
    List<Channel> channels = new ArrayList<>();
    for (Cube part : parts) {
      if (!part.bounds().equals(head.bounds())) {
        throw new BadInputException(
            "%s is %s x %s pixels, but %s is %s x %s."
                .formatted(
                    part.name(),
                    part.width(),
                    part.height(),
                    head.name(),
                    head.width(),
                    head.height()));
      }
      channels.addAll(part.metadata().channels());
    }
    return new Cube(
        head.width(),
        head.height(),
        head.metadata().withChannels(channels),
        Cube.Access.of(parts),
        () -> reader(parts));
  }

  private static BlockReader reader(List<Cube> parts) {
    List<BlockReader> readers = parts.stream().map(Cube::reader).toList();
    return new BlockReader() {
      @Override
      public void read(Region region, int first, float[][] planes) {
        for (int part = 0, start = 0; part < parts.size(); part++) {
          int end = start + parts.get(part).channelCount();
          int from = Math.max(start, first);
          int to = Math.min(end, first + planes.length);
          if (from < to) {
            readers
                .get(part)
                .read(region, from - start, Arrays.copyOfRange(planes, from - first, to - first));
          }
          start = end;
        }
      }

      @Override
      public double[] readExactly(Region region, int channel) {
        int part = 0;
        int rest = channel;
        while (rest >= parts.get(part).channelCount()) {
          rest -= parts.get(part++).channelCount();
        }
        return readers.get(part).readExactly(region, rest);
      }
    };
  }
}
