package org.spectralmargins.image;

/** The input was sound, but the work failed for a reason that the message gives in one sentence. */
public class WorkFailedException extends RuntimeException {
  public WorkFailedException(String message) {
    super(message);
  }

  public WorkFailedException(String message, Throwable cause) {
    super(message, cause);
  }

  /** What the user is told of an {@link OutOfMemoryError}. */
  public static String outOfMemory() {
    return "Java ran out of its %s MB of memory; raise it under Edit > Options > Memory & Threads, or with MARGINS_JAVA_OPTIONS=-Xmx8g."
        .formatted(Runtime.getRuntime().maxMemory() >> 20);
  }

  /** Libraries and threads wrap it in failures of their own, which would hide the real cause. */
  public static void rethrowOutOfMemory(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof OutOfMemoryError outOfMemory) {
        throw outOfMemory;
      }
    }
  }
}
