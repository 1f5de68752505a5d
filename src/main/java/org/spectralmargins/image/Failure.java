package org.spectralmargins.image;

import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/**
 * Why a command ended early, as every front end tells it.
 *
 * @param defect the throwable, if it is a fault in this program and its trace is worth printing
 */
public record Failure(Kind kind, String message, Optional<Throwable> defect) {
  /** Whose move it is. */
  public enum Kind {
    BAD_INPUT,
    CANCELLED,
    FAILED
  }

  public static Failure of(Throwable thrown) {
    String message = Objects.toString(thrown.getMessage(), thrown.toString());
    if (thrown instanceof BadInputException) {
      return new Failure(Kind.BAD_INPUT, message, Optional.empty());
    }
    if (thrown instanceof CancellationException) {
      return new Failure(Kind.CANCELLED, "Stopped.", Optional.empty());
    }
    if (thrown instanceof OutOfMemoryError) {
      return new Failure(Kind.FAILED, WorkFailedException.outOfMemory(), Optional.empty());
    }
    return thrown instanceof WorkFailedException || thrown instanceof UncheckedIOException
        ? new Failure(Kind.FAILED, message, Optional.empty())
        : new Failure(
            Kind.FAILED, "An internal fault stopped the command: " + thrown, Optional.of(thrown));
  }
}
