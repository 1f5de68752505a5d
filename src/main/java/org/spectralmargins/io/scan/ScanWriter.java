package org.spectralmargins.io.scan;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.envi.EnviFile;
import org.spectralmargins.io.envi.EnviPair;

/**
 * Writes fields behind the camera's back, in bounded memory. One thread copies frames to their
 * files. A second waits for the disk, and only then enters the field in the manifest.
 */
public final class ScanWriter implements AutoCloseable {
  private static final long MOST_WAITING_BYTES = 512L << 20;
  private static final long FLUSH_BYTES = 64L << 20;

  private final ScanFolder folder;
  private final Camera camera;
  private final Consumer<Manifest> listener;
  private final ExecutorService copier = Executors.newSingleThreadExecutor();
  private final ExecutorService committer = Executors.newSingleThreadExecutor();
  private final Semaphore room;
  private final Semaphore uncommitted = new Semaphore(3);
  private final ByteBuffer bytes =
      ByteBuffer.allocateDirect(1 << 18).order(ByteOrder.LITTLE_ENDIAN);
  private final AtomicReference<Throwable> failure = new AtomicReference<>();
  private volatile Manifest manifest;
  private volatile int saturation;
  private long saturated;
  private long unflushedBytes;
  private boolean diskFailed;

  @FunctionalInterface
  private interface Step {
    void run() throws IOException;
  }

  /** The listener hears of each new manifest, on a thread of the writer. */
  public ScanWriter(ScanFolder folder, Manifest manifest, Consumer<Manifest> listener)
      throws IOException {
    this.folder = folder;
    this.manifest = manifest;
    this.camera = manifest.camera();
    this.saturation = camera.saturation();
    this.listener = listener;
    long budget = Math.min(MOST_WAITING_BYTES, Runtime.getRuntime().maxMemory() / 4);
    this.room = new Semaphore((int) Math.max(1, Math.min(256, budget / frameBytes())));
    Files.createDirectories(folder.fields());
    // A kill may have left part of a field, or a list of tiles that lags behind the manifest.
    removeUnfinished();
    Stitching.writeTiles(folder, manifest);
  }

  /** For a camera that turns out to top out lower than the manifest says. */
  public void topOutAt(int count) {
    saturation = Math.min(saturation, count);
  }

  /** Queues one band of a field, and takes the array over. The bands come in order. */
  public void write(Field field, int band, short[] frame) {
    queue(
        () -> {
          copy(field, band, frame);
          flushEarly(field);
        });
  }

  /** Enters a field in the manifest, once its bands are safely written. */
  public void finish(Field field, double sharpness) {
    queue(
        () -> {
          Field finished = field.measured(sharpness, saturated);
          saturated = 0;
          uncommitted.acquireUninterruptibly();
          committer.execute(() -> onDisk(() -> commit(finished)));
        });
  }

  /** Waits for all that was queued, and removes what there is of any unfinished field. */
  @Override
  public void close() throws IOException {
    for (ExecutorService thread : List.of(copier, committer)) {
      CompletableFuture.runAsync(thread::shutdown, thread).join();
    }
    removeUnfinished();
    rethrow();
  }

  private void removeUnfinished() throws IOException {
    for (Field field : manifest.fields(Field.Status.PENDING)) {
      Files.deleteIfExists(folder.files(field).header());
      Files.deleteIfExists(folder.files(field).binary());
    }
  }

  private void queue(Step step) {
    rethrow();
    room.acquireUninterruptibly();
    copier.execute(
        () -> {
          if (failure.get() == null) {
            attempt(step);
          }
          room.release();
        });
  }

  /** Keeps the disk busy during a large field, which the system would leave until its end. */
  private void flushEarly(Field field) {
    unflushedBytes += frameBytes();
    if (unflushedBytes >= FLUSH_BYTES && uncommitted.tryAcquire()) {
      unflushedBytes = 0;
      committer.execute(() -> onDisk(() -> ScanFolder.force(folder.files(field).binary())));
    }
  }

  /** Goes on after a later field has failed to be copied, but never after a failure of its own. */
  private void onDisk(Step step) {
    diskFailed = diskFailed || !attempt(step);
    uncommitted.release();
  }

  private boolean attempt(Step step) {
    try {
      step.run();
      return true;
    } catch (IOException | RuntimeException | Error e) {
      failure.compareAndSet(null, e);
      return false;
    }
  }

  private void rethrow() {
    Throwable cause = failure.get();
    if (cause != null) {
      throw folder.unwritable(cause);
    }
  }

  private void copy(Field field, int band, short[] frame) throws IOException {
    try (FileChannel file =
        FileChannel.open(
            folder.files(field).binary(), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      file.position(band * frameBytes());
      int run = bytes.capacity() / Short.BYTES;
      for (int from = 0; from < frame.length; from += run) {
        int count = Math.min(run, frame.length - from);
        bytes.clear().asShortBuffer().put(frame, from, count);
        saturated += countSaturated(frame, from, from + count);
        for (bytes.limit(count * Short.BYTES); bytes.hasRemaining(); ) {
          file.write(bytes);
        }
      }
    }
  }

  private int countSaturated(short[] frame, int from, int to) {
    int highest = saturation - 1;
    int count = 0;
    for (int i = from; i < to; i++) {
      count += (highest - (frame[i] & 0xffff)) >>> 31;
    }
    return count;
  }

  private void commit(Field field) throws IOException {
    EnviPair files = folder.files(field);
    Manifest next = manifest.with(field).toppingOutAt(saturation);
    if (field.hasImage()) {
      Metadata metadata =
          next.camera()
              .metadata(FileNames.name(files.header()))
              .withExposureMs(manifest.exposureMs());
      EnviFile.writeHeader(camera.width(), camera.height(), metadata, files);
      Stitching.writeHeader(folder, camera, field);
      ScanFolder.force(files.binary());
      ScanFolder.force(files.header());
    }
    folder.write(next);
    manifest = next;
    Stitching.writeTiles(folder, next);
    listener.accept(next);
  }

  private long frameBytes() {
    return (long) Short.BYTES * camera.bounds().area();
  }
}
