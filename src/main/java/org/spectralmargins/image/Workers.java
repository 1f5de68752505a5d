package org.spectralmargins.image;

import java.util.Collections;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import net.imglib2.parallel.Parallelization;

/**
 * Shares numbered jobs among threads. The caller picks the threads through {@link Parallelization}.
 */
public final class Workers {
  private Workers() {}

  /**
   * Runs jobs {@code 0..count-1}. Each thread gets a worker of its own, which may therefore hold
   * readers and scratch arrays. The first failure stops the rest and is rethrown as it was.
   */
  public static void forEach(int count, Progress.Task progress, Supplier<IntConsumer> workers) {
    AtomicInteger next = new AtomicInteger();
    AtomicReference<Throwable> failure = new AtomicReference<>();
    Runnable drain =
        () -> {
          try {
            IntConsumer worker = workers.get();
            for (int job; failure.get() == null && (job = next.getAndIncrement()) < count; ) {
              progress.update((double) job / count);
              worker.accept(job);
            }
          } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
          }
        };
    int threads = Math.min(count, Runtime.getRuntime().availableProcessors());
    Parallelization.getTaskExecutor().runAll(Collections.nCopies(threads, drain));
    if (failure.get() instanceof RuntimeException exception) {
      throw exception;
    }
    if (failure.get() instanceof Error error) {
      throw error;
    }
    progress.update(1);
  }
}
