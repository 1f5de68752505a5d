package org.spectralmargins.io;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.WorkFailedException;

/** Names and existence of users' files. */
public final class FileNames {
  private FileNames() {}

  public static String name(Path file) {
    return String.valueOf(file.getFileName());
  }

  /** The last extension in lower case, without its dot; empty if there is none. */
  public static String extension(Path file) {
    String name = name(file);
    int dot = name.lastIndexOf('.');
    return dot <= 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
  }

  /** The name without its last extension. */
  public static String stem(Path file) {
    String name = name(file);
    int dot = name.lastIndexOf('.');
    return dot <= 0 ? name : name.substring(0, dot);
  }

  /** What a folder holds, by name; nothing if there is no such folder. */
  public static List<Path> list(Path folder) {
    String[] names = Objects.requireNonNullElse(folder.toFile().list(), new String[0]);
    return Arrays.stream(names).sorted().map(folder::resolve).toList();
  }

  public static Path requireFile(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new BadInputException(
          file + (Files.isDirectory(file) ? " is a folder, not a file." : " does not exist."));
    }
    return file;
  }

  /** Refuses a file that is too large to be what the caller is about to read into memory. */
  public static Path requireFile(Path file, int maxMegabytes, String kind) throws IOException {
    if (Files.size(requireFile(file)) > (long) maxMegabytes << 20) {
      throw new BadInputException(
          "%s is larger than the %s MB allowed for %s.".formatted(file, maxMegabytes, kind));
    }
    return file;
  }

  /** The error for a file that the system or a library failed to read. */
  public static BadInputException unreadable(Path file, String kind, Exception cause) {
    WorkFailedException.rethrowOutOfMemory(cause);
    boolean isCut =
        Stream.<Throwable>iterate(cause, Objects::nonNull, Throwable::getCause)
            .anyMatch(EOFException.class::isInstance);
    String reason =
        cause instanceof AccessDeniedException
            ? "permission is denied"
            : isCut
                ? "it ends too early"
                : Objects.toString(cause.getMessage(), "it is damaged")
                    .strip()
                    .replaceAll("([\\w.]+Exception: )+", "")
                    .replaceAll("\\s+", " ");
    return new BadInputException(
        "%s cannot be read as %s (%s).".formatted(file, kind, reason), cause);
  }
}
