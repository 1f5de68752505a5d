package org.spectralmargins.io;

import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.WorkFailedException;

/**
 * Keeps the blocks of a costly cube in a temporary file, for when they outgrow the memory. A block
 * is found again only by the same region, with all its channels, as a {@link TileCache} asks for
 * it.
 */
public final class DiskCache implements AutoCloseable {
  private final Cube source;
  private final Map<Region, Long> starts = new ConcurrentHashMap<>();
  private final AtomicLong end = new AtomicLong();
  private @Nullable FileChannel file;

  public DiskCache(Cube source) {
    this.source = source;
  }

  /** Whether so many bytes leave most of the room for temporary files free. */
  public static boolean hasRoomFor(long bytes) {
    return bytes < new File(System.getProperty("java.io.tmpdir")).getUsableSpace() / 4;
  }

  public Cube cube() {
    return new Cube(
        source.width(), source.height(), source.metadata(), source.access(), this::reader);
  }

  private BlockReader reader() {
    BlockReader reader = source.reader();
    return (region, first, planes) -> {
      if (planes.length != source.channelCount()) {
        throw new IllegalArgumentException("A block is kept with all its channels");
      }
      try {
        Long start = starts.get(region);
        if (start == null) {
          reader.read(region, first, planes);
          starts.put(region, store(planes, region.area()));
        } else {
          load(start, planes, region.area());
        }
      } catch (IOException e) {
        throw new WorkFailedException(
            "A temporary file could not be used (" + e.getMessage() + ").", e);
      }
    };
  }

  private long store(float[][] planes, int count) throws IOException {
    ByteBuffer bytes = buffer(count);
    long start = end.getAndAdd((long) bytes.capacity() * planes.length);
    for (int i = 0; i < planes.length; i++) {
      bytes.clear().asFloatBuffer().put(planes[i], 0, count);
      while (bytes.hasRemaining()) {
        file().write(bytes, start + (long) i * bytes.capacity() + bytes.position());
      }
    }
    return start;
  }

  private void load(long start, float[][] planes, int count) throws IOException {
    ByteBuffer bytes = buffer(count);
    for (int i = 0; i < planes.length; i++) {
      for (bytes.clear(); bytes.hasRemaining(); ) {
        if (file().read(bytes, start + (long) i * bytes.capacity() + bytes.position()) < 0) {
          throw new EOFException();
        }
      }
      bytes.flip().asFloatBuffer().get(planes[i], 0, count);
    }
  }

  private static ByteBuffer buffer(int floats) {
    return ByteBuffer.allocate(Float.BYTES * floats).order(ByteOrder.nativeOrder());
  }

  /** The system deletes it even if this program is killed. */
  private synchronized FileChannel file() throws IOException {
    if (file == null) {
      Path path = Files.createTempFile("spectral-margins", ".blocks");
      file =
          FileChannel.open(
              path,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    return file;
  }

  @Override
  public synchronized void close() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
