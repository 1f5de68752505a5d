package org.spectralmargins.network;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.io.FileNames;

/**
 * The Java that runs TensorFlow, which is normally the one that runs this program. On Apple Silicon
 * Micro-Manager needs an Intel Java and TensorFlow an ARM one, so there another is looked for.
 *
 * @param named the program or the folder of a Java that the user has chosen; empty for none
 * @param shelves folders in which each entry may be a Java
 */
public record EngineJava(String os, String arch, Path ownHome, String named, List<Path> shelves) {
  public static final String PROPERTY = "margins.engine.java";
  private static final String VARIABLE = "MARGINS_ENGINE_JAVA";
  private static final int LEAST_VERSION = 17;
  private static final String TWO_JAVAS =
      "On Apple Silicon, Micro-Manager needs an Intel Java and TensorFlow an ARM one: ";

  /** For this machine. */
  public static EngineJava here() {
    Path library = Path.of("Library/Java/JavaVirtualMachines");
    return new EngineJava(
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        Path.of(System.getProperty("java.home")),
        System.getProperty(PROPERTY, Objects.toString(System.getenv(VARIABLE), "")).strip(),
        List.of(
            Path.of("/").resolve(library),
            Path.of(System.getProperty("user.home")).resolve(library),
            Path.of("/opt/homebrew/opt")));
  }

  /** The program to start. */
  public Path program() {
    if (!named.isEmpty()) {
      Path given = Path.of(named);
      return Files.isRegularFile(given)
          ? given
          : homes(given)
              .findFirst()
              .map(EngineJava::programIn)
              .orElseThrow(
                  () ->
                      new WorkFailedException(
                          "%s is no Java; mend %s or %s.".formatted(named, PROPERTY, VARIABLE)));
    }
    if (!isMac() || isArm(arch)) {
      return programIn(ownHome);
    }
    return shelves.stream()
        .flatMap(shelf -> FileNames.list(shelf).stream())
        .flatMap(EngineJava::homes)
        .filter(EngineJava::suitsAppleSilicon)
        .findFirst()
        .map(EngineJava::programIn)
        .orElseThrow(
            () ->
                new WorkFailedException(
                    "This is an Intel Java, for which TensorFlow has no build on a Mac, and no ARM"
                        + " Java was found."));
  }

  /** What to do about a TensorFlow that does not start, if this machine needs two Javas. */
  public Optional<String> tensorFlowRemedy() {
    return Optional.of(
            TWO_JAVAS
                + "unpack the zip for macosx-arm64, and install an ARM Java %s or later or name one with -D%s=FOLDER."
                    .formatted(LEAST_VERSION, PROPERTY))
        .filter(remedy -> isMac() && !isArm(arch));
  }

  /** The same for Micro-Manager. */
  public Optional<String> microManagerRemedy() {
    return Optional.of(
            TWO_JAVAS
                + "run Fiji or margins on an Intel Java, and keep this one installed for TensorFlow, or name it with -D%s=%s."
                    .formatted(PROPERTY, ownHome))
        .filter(remedy -> isMac() && isArm(arch));
  }

  private boolean isMac() {
    return os.startsWith("Mac");
  }

  private static boolean isArm(String architecture) {
    return architecture.matches("aarch64|arm64");
  }

  /** A plain folder, a macOS bundle, or one of Homebrew's. */
  private static Stream<Path> homes(Path folder) {
    return Stream.of("libexec/openjdk.jdk/Contents/Home", "Contents/Home", "")
        .map(folder::resolve)
        .filter(
            home ->
                Files.isRegularFile(programIn(home))
                    || Files.isRegularFile(home.resolve("bin/java.exe")));
  }

  private static Path programIn(Path home) {
    return home.resolve("bin").resolve("java");
  }

  private static boolean suitsAppleSilicon(Path home) {
    try {
      String release = Files.readString(home.resolve("release"));
      Matcher architecture = Pattern.compile("OS_ARCH=\"(\\w+)").matcher(release);
      Matcher version = Pattern.compile("JAVA_VERSION=\"(\\d{1,4})").matcher(release);
      return architecture.find()
          && isArm(architecture.group(1))
          && version.find()
          && Integer.parseInt(version.group(1)) >= LEAST_VERSION;
    } catch (IOException unreadable) {
      return false;
    }
  }
}
