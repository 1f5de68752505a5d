package org.spectralmargins.io;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Where the parts of the program are. The jar is in {@code plugins}, and the jars that must stay
 * off Fiji's class path are in {@code lib/spectral-margins}, which Fiji's updater can ship too.
 */
public final class Installation {
  private static final String LIBRARIES = "lib/spectral-margins";

  private Installation() {}

  /** Our jar, or our classes' folder. */
  public static Path code() {
    try {
      return Path.of(
          Installation.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  /** TensorFlow, for the engine's JVM. */
  public static Path engineJars() {
    return libraries().resolve("engine");
  }

  /** ImageJ, SciJava and ImgLib2, for the command line and for an ImageJ that is not Fiji. */
  public static Path baseJars() {
    return libraries().resolve("base");
  }

  /** The simulated images that come with the program. */
  public static Path samples() {
    return libraries().resolve("test-images");
  }

  /** Beside the code in a build, and one folder up in an installation. */
  public static Path libraries() {
    Path beside = code().resolveSibling(LIBRARIES);
    return Files.isDirectory(beside)
        ? beside
        : code().resolve("../..").normalize().resolve(LIBRARIES);
  }
}
