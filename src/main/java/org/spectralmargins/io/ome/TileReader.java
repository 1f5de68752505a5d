package org.spectralmargins.io.ome;

import java.nio.ByteBuffer;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.image.Shorts;
import org.spectralmargins.io.raw.Samples;

/** Reads blocks from the tiles of one level. */
record TileReader(Level level) implements BlockReader {
  /** A run of one band within one row of a tile, to go into a block from {@code to} on. */
  @FunctionalInterface
  private interface Run {
    void copy(ByteBuffer tile, int from, int stride, int to, int count);
  }

  @Override
  public void read(Region region, int first, float[][] planes) {
    for (int i = 0; i < planes.length; i++) {
      float[] plane = planes[i];
      forEachRun(
          region,
          first + i,
          (tile, from, stride, to, count) -> decode(tile, from, stride, plane, to, count));
    }
  }

  @Override
  public double[] readExactly(Region region, int channel) {
    double[] exact = new double[region.area()];
    forEachRun(
        region,
        channel,
        (tile, from, stride, to, count) -> {
          for (int i = 0; i < count; i++) {
            exact[to + i] = sample(tile, from + i * stride);
          }
        });
    return exact;
  }

  @SuppressWarnings("ByteBufferBackingArray") // A tile is a whole array.
  private void decode(ByteBuffer tile, int from, int stride, float[] plane, int to, int count) {
    if (level.type() == SampleType.UINT8) {
      byte[] bytes = tile.array();
      for (int i = 0, at = from; i < count; i++, at += stride) {
        plane[to + i] = Shorts.toFloat(bytes[at] & 0xff);
      }
    } else {
      for (int i = 0; i < count; i++) {
        plane[to + i] = (float) sample(tile, from + i * stride);
      }
    }
  }

  private double sample(ByteBuffer tile, int at) {
    return level.signedBytes() ? tile.get(at) : Samples.get(level.type(), tile, at);
  }

  private void forEachRun(Region region, int band, Run run) {
    int width = level.tileWidth();
    int height = level.tileHeight();
    int size = level.signedBytes() ? 1 : level.type().bytes();
    int stride = level.interleaved() ? size * level.samples() : size;
    Region image = new Region(0, 0, level.width(), level.height());
    for (int top = region.y() / height * height; top < region.bottom(); top += height) {
      for (int left = region.x() / width * width; left < region.right(); left += width) {
        Region bounds = new Region(left, top, width, height).intersect(image);
        ByteBuffer tile =
            ByteBuffer.wrap(level.tile(band / level.samples(), bounds)).order(level.order());
        int start = band % level.samples() * size * (level.interleaved() ? 1 : bounds.area());
        Region part = bounds.intersect(region);
        for (int y = part.y(); y < part.bottom(); y++) {
          run.copy(
              tile,
              start + bounds.index(part.x(), y) * stride,
              stride,
              region.index(part.x(), y),
              part.width());
        }
      }
    }
  }
}
