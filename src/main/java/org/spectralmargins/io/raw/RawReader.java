package org.spectralmargins.io.raw;

import java.nio.ByteBuffer;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.image.Shorts;

/** Decodes blocks of a mapped file. */
final class RawReader implements BlockReader {
  private final MappedFile file;
  private final RawLayout layout;
  private final int stride;
  private short[] shorts = new short[0];

  RawReader(MappedFile file, RawLayout layout) {
    this.file = file;
    this.layout = layout;
    this.stride = (int) layout.columnStride();
  }

  @Override
  public void read(Region region, int first, float[][] planes) {
    if (layout.type() == SampleType.UINT16 && shorts.length < region.area()) {
      shorts = new short[region.area()];
    }
    for (int i = 0; i < planes.length; i++) {
      if (readCounts(region, first + i, shorts)) {
        Shorts.unsignedToFloats(shorts, planes[i], region.area());
      } else {
        for (int y = 0; y < region.height(); y++) {
          decode(row(region, first + i, y), planes[i], y * region.width(), region.width());
        }
      }
    }
  }

  @Override
  public double[] readExactly(Region region, int channel) {
    double[] exact = new double[region.area()];
    for (int y = 0; y < region.height(); y++) {
      ByteBuffer row = row(region, channel, y);
      for (int x = 0; x < region.width(); x++) {
        exact[y * region.width() + x] = Samples.get(layout.type(), row, x * stride);
      }
    }
    return exact;
  }

  private ByteBuffer row(Region region, int channel, int y) {
    return file.from(position(region, channel, y));
  }

  private long position(Region region, int channel, int y) {
    return layout.channelOffsets()[channel] + layout.position(region.x(), region.y() + y);
  }

  @Override
  public boolean readCounts(Region region, int channel, short[] counts) {
    if (layout.type() != SampleType.UINT16) {
      return false;
    }
    int width = region.width();
    for (int y = 0; y < region.height(); y++) {
      if (stride == Short.BYTES) {
        file.getShorts(position(region, channel, y), counts, y * width, width);
      } else {
        gather(row(region, channel, y), stride, counts, y * width, width);
      }
    }
    return true;
  }

  private static void gather(ByteBuffer row, int stride, short[] out, int at, int count) {
    for (int x = 0; x < count; x++) {
      out[at + x] = row.getShort(x * stride);
    }
  }

  private void decode(ByteBuffer row, float[] out, int at, int count) {
    SampleType type = layout.type();
    if (type == SampleType.FLOAT32 && stride == Float.BYTES) {
      row.asFloatBuffer().get(out, at, count);
      return;
    }
    Samples.toFloats(type, row, stride, out, at, count);
  }
}
