package org.spectralmargins.scan;

import java.util.BitSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import net.imglib2.parallel.Parallelization;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.scan.Field;
import org.spectralmargins.io.scan.Manifest;
import org.spectralmargins.io.scan.Mosaic;
import org.spectralmargins.io.scan.ScanFolder;
import org.spectralmargins.report.Figure;

/** Shows a scan as it grows. It works on one thread of its own, so the microscope never waits. */
final class ScanPreview implements AutoCloseable {
  private final ScanFolder folder;
  private final Sketch sketch;
  private final Consumer<Figure> screen;
  private final ExecutorService thread = Executors.newSingleThreadExecutor();
  private CompletableFuture<Void> work = CompletableFuture.completedFuture(null);
  private volatile Manifest latest;
  private volatile boolean closed;
  private final BitSet drawn = new BitSet();

  ScanPreview(ScanFolder folder, Manifest plan, Sketch sketch, Consumer<Figure> screen) {
    this.folder = folder;
    this.latest = plan;
    this.sketch = sketch;
    this.screen = screen;
  }

  synchronized void update(Manifest manifest) {
    latest = manifest;
    work = work.thenRunAsync(() -> Parallelization.runSingleThreaded(this::drawNewFields), thread);
  }

  /** Waits until every field is drawn, or the user stops it. */
  synchronized void finish(Progress progress) {
    while (!work.isDone()) {
      progress.update("Drawing the scan", 1);
      LockSupport.parkNanos(20_000_000);
    }
    try {
      work.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    // The model is closed next, and must not be in use then.
    work.exceptionally(failure -> null).join();
    thread.shutdown();
  }

  private void drawNewFields() {
    Manifest manifest = latest;
    Cube mosaic = Mosaic.of(folder, manifest);
    for (Field field : manifest.fields()) {
      if (!closed && field.status() != Field.Status.PENDING && !drawn.get(field.number())) {
        drawn.set(field.number());
        sketch.add(mosaic, field.bounds(manifest.camera()), field.status() == Field.Status.TAKEN);
        if (field.wasVisited()) {
          screen.accept(sketch.figure());
        }
      }
    }
  }
}
