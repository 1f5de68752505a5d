package org.spectralmargins.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Real and reference data, which the property {@code margins.data} points to. */
public final class SharedData {
  private SharedData() {}

  /** The file or folder. The calling test is skipped where the data is absent. */
  public static Path path(String relative) {
    var root = Path.of(System.getProperty("margins.data", "absent"));
    assumeTrue(Files.isDirectory(root), "the reference data is absent; set -Dmargins.data");
    return root.resolve(relative).toAbsolutePath().normalize();
  }
}
