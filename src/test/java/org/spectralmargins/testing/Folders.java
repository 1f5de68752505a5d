package org.spectralmargins.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** What a command left on disk. */
public final class Folders {
  private Folders() {}

  /** Every file and folder below a folder, hidden ones too, with a hash of each file's bytes. */
  public static Map<Path, Integer> contents(Path folder) throws IOException {
    var contents = new TreeMap<Path, Integer>();
    try (var paths = Files.walk(folder)) {
      for (var path : paths.toList()) {
        contents.put(
            folder.relativize(path),
            Files.isDirectory(path) ? 0 : Arrays.hashCode(Files.readAllBytes(path)));
      }
    }
    return contents;
  }

  /** As {@link Cli#refused}, and nothing below the folder may change. */
  public static String refusedWithoutTrace(Path folder, Object... arguments) throws IOException {
    var before = contents(folder);
    String message = Cli.refused(arguments);
    assertThat(contents(folder)).isEqualTo(before);
    return message;
  }
}
