package org.spectralmargins.io;

import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.channels.FileChannel;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Once;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Tile;
import org.spectralmargins.image.Tiling;
import org.spectralmargins.image.WorkFailedException;

/**
 * Keeps tiles for later: in the heap up to a limit, and beyond it in a temporary file. The system
 * deletes that file when the store is closed or no longer in use, and if this program is killed.
 * Thread safe.
 */
public final class ScratchStore implements AutoCloseable {
  private final AtomicLong heapLeft;
  private final AtomicLong fileEnd = new AtomicLong();
  private @Nullable FileChannel file;

  @FunctionalInterface
  private interface Transfer {
    int move(FileChannel file, ByteBuffer bytes, long position) throws IOException;
  }

  public ScratchStore(long heapBytes) {
    this.heapLeft = new AtomicLong(heapBytes);
  }

  /** Whether so many bytes leave half of the room for temporary files free. */
  public static boolean hasRoomFor(long bytes) {
    return bytes < new File(System.getProperty("java.io.tmpdir")).getUsableSpace() / 2;
  }

  /** Returns what reads as the tile does, from any thread. The tile must not be changed again. */
  public BlockReader keep(Tile tile) {
    if (heapLeft.addAndGet(-tile.bytes()) >= 0) {
      return tile;
    }
    Region bounds = tile.bounds();
    long start = fileEnd.getAndAdd(tile.bytes());
    ByteBuffer bytes = buffer(bounds.area());
    for (int c = 0; c < tile.planes().length; c++) {
      bytes.clear().asFloatBuffer().put(tile.planes()[c], 0, bounds.area());
      transfer(bytes, start + (long) c * bytes.capacity(), FileChannel::write);
    }
    return (region, first, planes) -> load(start, bounds, region, first, planes);
  }

  /** The same cube, of which each tile is computed once, when it is first read. */
  public Cube keeping(Cube source, int tileWidth, int tileHeight) {
    Map<Region, Once<BlockReader>> kept = new ConcurrentHashMap<>();
    return new Tiling(source.bounds(), tileWidth, tileHeight)
        .cube(
            source.metadata(),
            () ->
                tile ->
                    kept.computeIfAbsent(tile, absent -> new Once<>())
                        .get(() -> keep(new Tile(tile, source.read(tile)))));
  }

  @Override
  public synchronized void close() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Reads just the rows that are wanted. */
  private void load(long start, Region bounds, Region region, int first, float[][] planes) {
    Region shared = bounds.intersect(region);
    ByteBuffer bytes = buffer(bounds.width() * shared.height());
    FloatBuffer rows = bytes.asFloatBuffer();
    for (int i = 0; i < planes.length; i++) {
      long floats = (long) (first + i) * bounds.area() + bounds.index(bounds.x(), shared.y());
      transfer(bytes.clear(), start + Float.BYTES * floats, FileChannel::read);
      for (int y = 0; y < shared.height(); y++) {
        rows.get(
            bounds.index(shared.x(), bounds.y() + y),
            planes[i],
            region.index(shared.x(), shared.y() + y),
            shared.width());
      }
    }
  }

  private void transfer(ByteBuffer bytes, long position, Transfer transfer) {
    try {
      while (bytes.hasRemaining()) {
        if (transfer.move(file(), bytes, position + bytes.position()) < 0) {
          throw new EOFException("it is cut short");
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private synchronized FileChannel file() throws IOException {
    if (file == null) {
      file = TemporaryFolder.namelessFile();
    }
    return file;
  }

  private static ByteBuffer buffer(int floats) {
    return ByteBuffer.allocate(Float.BYTES * floats).order(ByteOrder.nativeOrder());
  }

  private static WorkFailedException failure(IOException cause) {
    return new WorkFailedException(
        "A temporary file could not be used (" + cause.getMessage() + ").", cause);
  }
}
