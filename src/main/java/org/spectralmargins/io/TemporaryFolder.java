package org.spectralmargins.io;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.spectralmargins.image.WorkFailedException;

/** A folder that is deleted, with all in it, when it is closed. */
public record TemporaryFolder(Path path) implements AutoCloseable {
  /** A new folder among the system's temporary files. */
  public static TemporaryFolder create() throws IOException {
    return new TemporaryFolder(Files.createTempDirectory("spectral-margins"));
  }

  /** Runs work in a new folder, which is gone afterwards. */
  public static <T> T use(Output.Producer<T> work) {
    try (TemporaryFolder folder = create()) {
      return work.writeTo(folder.path());
    } catch (IOException e) {
      throw new WorkFailedException(
          "A temporary file could not be written (" + e.getMessage() + ").", e);
    }
  }

  @Override
  public void close() {
    delete(path.toFile());
  }

  private static void delete(File file) {
    File[] children = file.listFiles();
    if (children != null) {
      Arrays.stream(children).forEach(TemporaryFolder::delete);
    }
    // Windows holds on to a file that is still mapped.
    if (!file.delete()) {
      file.deleteOnExit();
    }
  }
}
