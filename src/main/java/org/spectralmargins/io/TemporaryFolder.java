package org.spectralmargins.io;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.spectralmargins.image.WorkFailedException;

/** A folder that is deleted, with all in it, when it is closed. */
public record TemporaryFolder(Path path) implements AutoCloseable {
  /** A new folder among the system's temporary files. */
  public static TemporaryFolder create() throws IOException {
    return new TemporaryFolder(Files.createTempDirectory("spectral-margins"));
  }

  /**
   * A new file that the system deletes when it is closed or unused, and if this program is killed.
   */
  public static FileChannel namelessFile() throws IOException {
    return FileChannel.open(
        Files.createTempFile("spectral-margins", ".tmp"),
        StandardOpenOption.READ,
        StandardOpenOption.WRITE,
        StandardOpenOption.DELETE_ON_CLOSE);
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
    Handles.release();
    delete(path.toFile());
  }

  private static void delete(File file) {
    File[] children = file.listFiles();
    if (children != null) {
      Arrays.stream(children).forEach(TemporaryFolder::delete);
    }
    // On Windows another program may be holding it.

    if (!file.delete()) {
      file.deleteOnExit();
    }
  }
}
