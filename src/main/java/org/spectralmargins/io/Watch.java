package org.spectralmargins.io;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.spectralmargins.image.WorkFailedException;

/** Remembers files as they were when a run took them up. Images are read lazily, so it matters. */
public final class Watch {
  private final Map<Path, List<Long>> stamps = new ConcurrentHashMap<>();

  /** Watches a file, with those that belong to it. */
  public void add(Path file) {
    CubeFiles.parts(file).stream()
        .filter(Files::isRegularFile)
        .forEach(part -> stamps.putIfAbsent(part, stamp(part)));
  }

  public void requireUnchanged() {
    stamps.forEach(
        (file, stamp) -> {
          if (!stamp.equals(stamp(file))) {
            throw new WorkFailedException(
                file + " changed while it was being read, so run this again.");
          }
        });
  }

  /** Does some work. A changed file fails it, and explains any other failure. */
  public <T> T during(Supplier<T> work) {
    T result;
    try {
      result = work.get();
    } catch (RuntimeException | InternalError e) {
      // A mapped file that has shrunk gives an InternalError.
      requireUnchanged();
      throw e;
    }
    requireUnchanged();
    return result;
  }

  private static List<Long> stamp(Path file) {
    return List.of(file.toFile().length(), file.toFile().lastModified());
  }
}
