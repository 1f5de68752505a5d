package org.spectralmargins.network;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.WorkFailedException;

/**
 * TensorFlow in a child JVM, where it can neither clash with Fiji's jars nor take Fiji down with
 * it. The child halts when its input closes, so it never outlives this JVM. Thread safe.
 */
public final class Engine implements AutoCloseable {
  /** The status with which a JVM that is told to exit on running out of memory does so. */
  public static final int OUT_OF_MEMORY = 3;

  private static final int POLL_MILLIS = 100;

  private static final int KILLED = 128 + 9;

  private final Process process;
  private final Runnable heartbeat;
  private final ExecutorService requests = Executors.newSingleThreadExecutor(Engine::daemon);
  private final ExecutorService replies = Executors.newSingleThreadExecutor(Engine::daemon);
  private final Thread logReader = daemon(this::readLog);
  private volatile String lastError = "";
  private volatile boolean closed;

  /** The answer to a request that has been sent. */
  @FunctionalInterface
  public interface Answer {
    /**
     * Waits for the values.
     *
     * @throws RefusedException if TensorFlow refused the request
     * @throws WorkFailedException if the engine died or was closed
     */
    float[] get();
  }

  /** TensorFlow could not do what was asked. */
  public static final class RefusedException extends WorkFailedException {
    private final String reason;

    RefusedException(String reason) {
      super("TensorFlow failed: " + reason);
      this.reason = reason;
    }

    /** For where the cause lies in a file that the user gave. */
    public IOException asUnreadable() {
      return new IOException(reason, this);
    }
  }

  /**
   * Starts the child, without waiting for it. A long wait is shown and stopped through progress.
   */
  public Engine(Progress progress) {
    this.heartbeat = () -> progress.update("Waiting for TensorFlow", 0);
    try {
      process = EngineLauncher.start();
    } catch (IOException e) {
      throw new WorkFailedException("TensorFlow's JVM did not start (" + e.getMessage() + ").", e);
    }
    logReader.start();
  }

  /** Returns at once. The request crosses the pipe while the engine works on earlier ones. */
  public synchronized Answer send(Request request) {
    if (closed) {
      throw closure();
    }
    Future<?> sent =
        requests.submit(
            () -> {
              Messages.write(request, process.getOutputStream());
              return null;
            });
    Future<Reply> reply =
        replies.submit(
            () -> {
              sent.get();
              return Messages.read(Reply.class, process.getInputStream());
            });
    return () -> {
      Reply answer = await(reply);
      if (answer instanceof Reply.Refusal refusal) {
        throw new RefusedException(refusal.reason());
      }
      return ((Reply.Values) answer).values();
    };
  }

  @Override
  public void close() {
    synchronized (this) {
      closed = true;
      requests.shutdownNow();
      replies.shutdownNow();
    }
    process.destroyForcibly().onExit().join();
  }

  private Reply await(Future<Reply> reply) {
    try {
      while (true) {
        try {
          return reply.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException stillWorking) {
          // A request that was still queued when the engine was closed is never answered.
          if (closed) {
            throw closure();
          }
          heartbeat.run();
        } catch (ExecutionException e) {
          WorkFailedException.rethrowOutOfMemory(e);
          throw closed ? closure() : death(e);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }

  private static WorkFailedException closure() {
    return new WorkFailedException("TensorFlow was closed before it could answer.");
  }

  private WorkFailedException death(Exception cause) throws InterruptedException {
    if (!process.waitFor(2, TimeUnit.SECONDS)) {
      process.destroy();
    }
    int status = process.waitFor();
    logReader.join(1000);
    // Ctrl-C reaches the child too, and is no crash.
    heartbeat.run();
    String what =
        switch (lastError.contains("bad_alloc") ? OUT_OF_MEMORY : status) {
          case OUT_OF_MEMORY -> "ran out of memory";
          case KILLED -> "was killed, most likely for lack of memory";
          default ->
              "crashed with status " + status + (lastError.isEmpty() ? "" : " (" + lastError + ")");
        };
    return new WorkFailedException(
        "TensorFlow " + what + "; nothing else was affected, and no result was saved.", cause);
  }

  private void readLog() {
    try (BufferedReader log = process.errorReader()) {
      log.lines().filter(line -> line.matches("\\S.*")).forEach(line -> lastError = line.strip());
    } catch (IOException | UncheckedIOException closed) {
      // The child is gone, and has no more to say.
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "Spectral Margins engine");
    thread.setDaemon(true);
    return thread;
  }
}
