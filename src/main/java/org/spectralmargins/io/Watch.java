package org.spectralmargins.io;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Remembers files as they were when a run took them up. Images are read lazily, so it matters. */
public final class Watch {
  private final Map<Path, Stamp> stamps = new ConcurrentHashMap<>();

  /** Watches a file, with those that belong to it. */
  public void add(Path file) {
    CubeFiles.parts(file).stream()
        .filter(Files::isRegularFile)
        .forEach(part -> stamps.computeIfAbsent(part, Stamp::of));
  }

  public void requireUnchanged() {
    stamps.values().forEach(Stamp::requireUnchanged);
  }

  /**
   * Does some work, and lets go of its files. A changed one fails it, and explains any other
   * failure.
   */
  public <T> T during(Supplier<T> work) {
    T result;
    try {
      result = work.get();
    } catch (RuntimeException e) {
      requireUnchanged();
      throw e;
    } finally {
      Handles.release();
    }
    requireUnchanged();
    return result;
  }
}
