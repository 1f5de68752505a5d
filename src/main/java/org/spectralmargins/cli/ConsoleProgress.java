package org.spectralmargins.cli;

import java.io.PrintStream;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import org.spectralmargins.image.Progress;

/**
 * Prints a line of progress now and then, so that quick commands stay silent and logs stay short.
 */
final class ConsoleProgress implements Progress {
  private static final long NANOS_BETWEEN_LINES = 2_000_000_000L;

  private final PrintStream err;
  private final AtomicLong lastLine = new AtomicLong(System.nanoTime());
  private volatile boolean cancelled;

  ConsoleProgress(PrintStream err) {
    this.err = err;
  }

  boolean isCancelled() {
    return cancelled;
  }

  void cancel() {
    cancelled = true;
  }

  @Override
  public void update(String task, double fraction) {
    if (cancelled) {
      throw new CancellationException();
    }
    long last = lastLine.get();
    long now = System.nanoTime();
    if (now - last > NANOS_BETWEEN_LINES && lastLine.compareAndSet(last, now)) {
      err.println(task + ": " + Math.round(100 * fraction) + "%");
    }
  }

  @Override
  public void announce(String sentence) {
    err.println(sentence);
  }
}
