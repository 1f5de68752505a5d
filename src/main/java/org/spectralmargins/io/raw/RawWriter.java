package org.spectralmargins.io.raw;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Blocks;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.SampleType;

/** Writes a cube band after band, in its own sample type. */
public final class RawWriter {
  private static final double EXACT_INTEGERS = 0x1p53;

  /** Large writes are cheaper, as long as a block stays in the processor's cache. */
  private static final int BLOCK_PIXELS = 1 << 17;

  private final Cube cube;
  private final SampleType type;
  private final FileChannel file;
  private final long offset;
  private final ByteOrder order;
  private final BlockReader exact;
  private ByteBuffer bytes = ByteBuffer.allocate(0);

  private RawWriter(Cube cube, FileChannel file, long offset, ByteOrder order) {
    this.offset = offset;
    this.order = order;
    this.cube = cube;
    this.type = cube.metadata().encoding().type();
    this.file = file;
    this.exact = cube.reader();
  }

  /** Into a new file, little-endian. */
  public static void write(Cube cube, Path path, Progress.Task progress) throws IOException {
    try (FileChannel file =
        FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      write(cube, file, 0, ByteOrder.LITTLE_ENDIAN, progress);
    }
  }

  /** The same after a header, in either byte order. */
  public static void write(
      Cube cube, FileChannel file, long offset, ByteOrder order, Progress.Task progress) {
    Blocks.forEach(
        cube, BLOCK_PIXELS, progress, () -> new RawWriter(cube, file, offset, order)::write);
  }

  private void write(Region region, int first, float[][] planes) {
    for (int i = 0; i < planes.length; i++) {
      encode(region, first + i, planes[i]);
      long row = (long) (first + i) * cube.height() + region.y();
      long start = offset + (row * cube.width() + region.x()) * type.bytes();
      try {
        while (bytes.hasRemaining()) {
          file.write(bytes, start + bytes.position());
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private void encode(Region region, int channel, float[] plane) {
    int count = region.area();
    if (bytes.capacity() < count * type.bytes()) {
      bytes = ByteBuffer.allocateDirect(count * type.bytes()).order(order);
    }
    bytes.clear();
    if (type.fitsFloat()) {
      Samples.fromFloats(type, plane, 0, count, bytes);
    } else {
      for (double value : exact.readExactly(region, channel)) {
        if (type.isInteger() && Math.abs(value) >= EXACT_INTEGERS) {
          throw new BadInputException(
              cube.name()
                  + " holds whole numbers from 2^53 up, which are too large to keep exactly.");
        }
        Samples.put(type, bytes, value);
      }
    }
    bytes.position(0).limit(count * type.bytes());
  }
}
