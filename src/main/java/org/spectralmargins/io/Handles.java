package org.spectralmargins.io;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Lends open files, each to one thread at a time. An image is read lazily and never closed, and
 * Windows lets nobody replace an open file. So none stays open for long once it is not being read.
 */
public final class Handles {
  private static final int MOST_IDLE = 16 + 3 * Runtime.getRuntime().availableProcessors();
  private static final long IDLE_MILLIS = 2000;
  private static final List<Idle> IDLE = new ArrayList<>();
  private static boolean isSwept;

  private Handles() {}

  /** Opens one file, as often as it is asked to. Each opener has handles of its own. */
  @FunctionalInterface
  public interface Opener<T extends Closeable> {
    T open() throws IOException;
  }

  @FunctionalInterface
  public interface Work<T, R> {
    R with(T handle) throws IOException;
  }

  private record Idle(Opener<?> opener, Closeable handle, long sinceMillis) {}

  public static <T extends Closeable, R> R use(Opener<T> opener, Work<T, R> work)
      throws IOException {
    T idle = take(opener);
    T handle = idle != null ? idle : opener.open();
    boolean isSound = false;
    try {
      R result = work.with(handle);
      isSound = true;
      return result;
    } finally {
      if (isSound) {
        keep(new Idle(opener, handle, System.currentTimeMillis()));
      } else {
        close(handle);
      }
    }
  }

  /** Closes every file that is not being read at this moment. */
  public static void release() {
    closeUsedUntil(Long.MAX_VALUE);
  }

  @SuppressWarnings("unchecked")
  private static synchronized <T extends Closeable> @Nullable T take(Opener<T> opener) {
    for (int i = IDLE.size() - 1; i >= 0; i--) {
      if (IDLE.get(i).opener.equals(opener)) {
        return (T) IDLE.remove(i).handle;
      }
    }
    return null;
  }

  private static synchronized void keep(Idle idle) {
    IDLE.add(idle);
    if (IDLE.size() > MOST_IDLE) {
      close(IDLE.remove(0).handle);
    }
    if (!isSwept) {
      sweepLater();
    }
  }

  private static synchronized void sweepLater() {
    isSwept = !IDLE.isEmpty();
    if (isSwept) {
      CompletableFuture.delayedExecutor(IDLE_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
          .execute(
              () -> {
                closeUsedUntil(System.currentTimeMillis() - IDLE_MILLIS);
                sweepLater();
              });
    }
  }

  private static synchronized void closeUsedUntil(long millis) {
    while (!IDLE.isEmpty() && IDLE.get(0).sinceMillis <= millis) {
      close(IDLE.remove(0).handle);
    }
  }

  private static void close(Closeable handle) {
    try {
      handle.close();
    } catch (IOException ignored) {
      // It was only read.
    }
  }
}
