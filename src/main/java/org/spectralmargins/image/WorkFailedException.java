package org.spectralmargins.image;

/** The input was sound, but the work failed for a reason that the message gives in one sentence. */
public class WorkFailedException extends RuntimeException {
  public WorkFailedException(String message) {
    super(message);
  }

  public WorkFailedException(String message, Throwable cause) {
    super(message, cause);
  }
}
