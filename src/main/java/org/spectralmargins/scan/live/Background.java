package org.spectralmargins.scan.live;

import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Computes on a thread of its own, and keeps only the newest result. Work that lags is dropped. */
final class Background<T> implements AutoCloseable {
  private final ThreadPoolExecutor thread =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(1),
          Background::daemon,
          new ThreadPoolExecutor.DiscardOldestPolicy());
  private final Runnable onResult;
  private final Consumer<Throwable> onFailure;
  private int generation;
  private @Nullable T result;

  Background(Runnable onResult, Consumer<Throwable> onFailure) {
    this.onResult = onResult;
    this.onFailure = onFailure;
  }

  static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "Live microscope");
    thread.setDaemon(true);
    return thread;
  }

  synchronized void submit(Supplier<T> work) {
    int submitted = generation;
    thread.execute(
        () -> {
          try {
            keep(work.get(), submitted);
            onResult.run();
          } catch (RuntimeException | OutOfMemoryError e) {
            onFailure.accept(e);
          }
        });
  }

  boolean isBusy() {
    return thread.getActiveCount() > 0;
  }

  synchronized Optional<T> result() {
    return Optional.ofNullable(result);
  }

  /** Forgets the result, and that of any work which is under way. */
  synchronized void clear() {
    thread.getQueue().clear();
    generation++;
    result = null;
  }

  /** Waits for the work that is under way. */
  @Override
  public void close() {
    clear();
    thread.shutdown();
    while (!thread.isTerminated()) {
      LockSupport.parkNanos(1_000_000);
    }
  }

  private synchronized void keep(T value, int submitted) {
    if (submitted == generation) {
      result = value;
    }
  }
}
