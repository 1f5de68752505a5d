package org.spectralmargins.io;

import java.nio.file.Path;
import org.spectralmargins.image.WorkFailedException;

/** A file as it was when it was taken up. */
public record Stamp(Path file, long length, long modifiedMillis) {
  public static Stamp of(Path file) {
    return new Stamp(file, file.toFile().length(), file.toFile().lastModified());
  }

  public Path requireUnchanged() {
    if (!equals(of(file))) {
      throw new WorkFailedException(
          file + " changed while it was being read, so open or run it again.");
    }
    return file;
  }
}
