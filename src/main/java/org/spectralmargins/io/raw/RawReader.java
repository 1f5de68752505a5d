package org.spectralmargins.io.raw;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.image.Shorts;
import org.spectralmargins.io.FileNames;

/** Decodes blocks of a file, from the few runs of bytes that hold them. */
final class RawReader implements BlockReader {
  private static final int MOST_BYTES = 1 << 19;

  /** Reading so many bytes in vain costs less than a call to the system. */
  private static final int HARMLESS_GAP = 1 << 13;

  private static final ThreadLocal<ByteBuffer> SHARED =
      ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(MOST_BYTES));

  private final StoredFile file;
  private final RawLayout layout;
  private final int size;
  private final long firstOffset;

  /** Where a pixel's channels lie side by side, they are read together. */
  private final int pixelBytes;

  private short[] shorts = new short[0];
  private ByteBuffer bytes = ByteBuffer.allocate(0);
  private @Nullable Region held;
  private int columnStep;
  private int rowStep;

  RawReader(StoredFile file, RawLayout layout) {
    this.file = file;
    this.layout = layout;
    this.size = layout.type().bytes();
    LongSummaryStatistics offsets = Arrays.stream(layout.channelOffsets()).summaryStatistics();
    this.firstOffset = offsets.getMin();
    long together = offsets.getMax() - firstOffset + size;
    this.pixelBytes = together <= layout.innerStride() ? (int) together : size;
  }

  @Override
  public void read(Region region, int first, float[][] planes) {
    boolean areCounts = layout.type() == SampleType.UINT16;
    shorts = areCounts && shorts.length < region.area() ? new short[region.area()] : shorts;
    List<Region> parts = parts(region);
    if (areCounts && (pixelBytes == size || parts.size() == 1)) {
      for (int i = 0; i < planes.length; i++) {
        readCounts(region, parts, first + i, shorts);
        Shorts.unsignedToFloats(shorts, planes[i], region.area());
      }
      return;
    }
    for (Region part : parts) {
      for (int i = 0; i < planes.length; i++) {
        int start = load(part, first + i);
        for (int y = 0; y < part.height(); y++) {
          Samples.toFloats(
              layout.type(),
              bytes,
              start + y * rowStep,
              columnStep,
              planes[i],
              region.index(part.x(), part.y() + y),
              part.width());
        }
      }
    }
  }

  @Override
  public double[] readExactly(Region region, int channel) {
    double[] exact = new double[region.area()];
    for (Region part : parts(region)) {
      int start = load(part, channel);
      for (int i = 0; i < part.area(); i++) {
        exact[region.index(part.column(i), part.row(i))] =
            Samples.get(
                layout.type(),
                bytes,
                start + i / part.width() * rowStep + i % part.width() * columnStep);
      }
    }
    return exact;
  }

  @Override
  public Optional<BlockReader> binned(int side, float ceiling) {
    return layout.type() == SampleType.UINT16
            && layout.order() == ByteOrder.LITTLE_ENDIAN
            && layout.columnStride() == Short.BYTES
            && !layout.isByColumns()
            && side <= CountBinner.MOST_SIDE
        ? Optional.of(new CountBinner(file, layout, side, ceiling))
        : Optional.empty();
  }

  private void readCounts(Region region, List<Region> parts, int channel, short[] counts) {
    for (Region part : parts) {
      int start = load(part, channel);
      ShortBuffer packed =
          columnStep == Short.BYTES && rowStep % Short.BYTES == 0 ? bytes.asShortBuffer() : null;
      for (int y = 0; y < part.height(); y++) {
        int at = region.index(part.x(), part.y() + y);
        if (packed != null) {
          packed.get((start + y * rowStep) / Short.BYTES, counts, at, part.width());
        } else {
          gather(bytes, start + y * rowStep, columnStep, counts, at, part.width());
        }
      }
    }
  }

  private static void gather(
      ByteBuffer bytes, int start, int step, short[] out, int at, int count) {
    for (int x = 0; x < count; x++) {
      out[at + x] = bytes.getShort(start + x * step);
    }
  }

  /** Pieces that fit the buffer, gaps and all. Shared channels get room to be read just once. */
  private List<Region> parts(Region region) {
    long room = pixelBytes > size ? 16L * MOST_BYTES : MOST_BYTES;
    long stride = layout.innerStride();
    int along =
        (int)
            Math.min(
                layout.isByColumns() ? region.height() : region.width(),
                Math.max(1, room / stride));
    int lines = (int) Math.max(1, room / lineStep(layout, (along - 1) * stride + pixelBytes));
    return layout.isByColumns() ? region.tiles(lines, along) : region.tiles(along, lines);
  }

  static ByteBuffer threadsBuffer() {
    return SHARED.get();
  }

  /** Reads so many bytes of each of some lines, which then start {@link #lineStep} apart. */
  static void readLines(
      StoredFile file, RawLayout layout, long start, int lines, int length, ByteBuffer into) {
    boolean isOneRun = lineStep(layout, length) == layout.outerStride();
    try {
      file.read(
          start,
          layout.outerStride(),
          isOneRun ? 1 : lines,
          isOneRun ? (int) ((lines - 1) * layout.outerStride()) + length : length,
          into);
    } catch (IOException e) {
      throw FileNames.unreadable(file.name(), "an image", e);
    }
  }

  static long lineStep(RawLayout layout, long length) {
    long gap = layout.outerStride() - length;
    return gap >= 0 && gap <= HARMLESS_GAP ? layout.outerStride() : length;
  }

  /** Reads a part into the buffer, and returns where a channel starts in it. */
  private int load(Region part, int channel) {
    long offset = layout.channelOffsets()[channel];
    boolean isShared = pixelBytes > size;
    if (!isShared || !part.equals(held)) {
      int lines = layout.isByColumns() ? part.width() : part.height();
      int length = (int) ((part.area() / lines - 1) * layout.innerStride() + pixelBytes);
      int step = (int) lineStep(layout, length);
      int total = (lines - 1) * step + length;
      bytes =
          !isShared ? SHARED.get() : bytes.capacity() < total ? ByteBuffer.allocate(total) : bytes;
      long start = (isShared ? firstOffset : offset) + layout.position(part.x(), part.y());
      held = null;
      readLines(file, layout, start, lines, length, bytes.order(layout.order()));
      held = part;
      columnStep = layout.isByColumns() ? step : (int) layout.innerStride();
      rowStep = layout.isByColumns() ? (int) layout.innerStride() : step;
    }
    return isShared ? (int) (offset - firstOffset) : 0;
  }
}
