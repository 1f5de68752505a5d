package org.spectralmargins.image;

/** Something that the user can put right. The message is one sentence naming the file and cause. */
public final class BadInputException extends RuntimeException {
  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
