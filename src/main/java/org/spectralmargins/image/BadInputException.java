package org.spectralmargins.image;

/** Something that the user can put right. The message is one sentence naming the file and cause. */
public final class BadInputException extends RuntimeException {
  private static final int KEPT_AT_EACH_END = 450;

  public BadInputException(String message) {
    super(shortened(message));
  }

  public BadInputException(String message, Throwable cause) {
    super(shortened(message), cause);
  }

  /** What a message quotes from a damaged file may have line breaks, and be megabytes long. */
  private static String shortened(String whole) {
    String message = whole.replaceAll("\\p{Cntrl}+", " ");
    int cut = message.length() - KEPT_AT_EACH_END;
    return cut > KEPT_AT_EACH_END
        ? message.substring(0, KEPT_AT_EACH_END) + " ... " + message.substring(cut)
        : message;
  }
}
