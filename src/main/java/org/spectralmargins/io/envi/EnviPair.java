package org.spectralmargins.io.envi;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.FileNames;

/** A header and its binary, found from either one. */
public record EnviPair(Path header, Path binary) {
  private static final List<String> BINARY_EXTENSIONS =
      List.of(
          "", ".img", ".raw", ".dat", ".bin", ".bsq", ".bil", ".bip", ".sli", ".hyspex", ".cube");

  /** The header of a header or of a binary, if there is one. */
  public static Optional<Path> headerOf(Path file) {
    if (FileNames.extension(file).equals("hdr")) {
      return Optional.of(file);
    }
    return siblings(file, List.of(FileNames.name(file) + ".hdr", FileNames.stem(file) + ".hdr"))
        .stream()
        .findFirst();
  }

  /** The files beside a header that could be its binary. */
  public static List<Path> binariesOf(Path header) {
    String stem = FileNames.stem(header);
    List<Path> usual =
        siblings(header, BINARY_EXTENSIONS.stream().map(ending -> stem + ending).toList()).stream()
            .filter(file -> !CubeFiles.hasKnownName(file))
            .toList();
    return usual.isEmpty()
        ? tiffOf(header).map(List::of).orElseGet(() -> ofStatedLength(header))
        : usual;
  }

  /** The TIFF that a header says it describes. */
  public static Optional<Path> tiffOf(Path header) {
    String stem = FileNames.stem(header);
    return siblings(header, List.of(stem, stem + ".tif", stem + ".tiff")).stream()
        .filter(file -> FileNames.extension(file).matches("tiff?"))
        .findFirst()
        .filter(
            file -> {
              try {
                return EnviHeader.read(header).text("file type").matches("(?i).*tiff.*")
                    || FileNames.name(file).equals(stem);
              } catch (BadInputException notEnvi) {
                return false;
              }
            });
  }

  /** Those with its name and any ending that means nothing else, and with just the right length. */
  private static List<Path> ofStatedLength(Path header) {
    try {
      long length = EnviFile.of(header).layout().end();
      return FileNames.list(requireNonNull(header.toAbsolutePath().getParent())).stream()
          .map(file -> header.resolveSibling(FileNames.name(file)))
          .filter(
              file ->
                  FileNames.stem(file).equals(FileNames.stem(header))
                      && !CubeFiles.hasKnownName(file)
                      && file.toFile().length() == length)
          .toList();
    } catch (BadInputException unreadable) {
      return List.of();
    }
  }

  /** The pair to write for a header. An older cube's binary is replaced along with its header. */
  public static EnviPair toWrite(Path header) {
    List<Path> older =
        Files.exists(header) && tiffOf(header).isEmpty() ? binariesOf(header) : List.of();
    if (older.size() == 1) {
      return new EnviPair(header, older.get(0));
    }
    Path binary = header.resolveSibling(FileNames.stem(header) + ".img");
    if (Files.exists(binary) && older.isEmpty()) {
      throw new BadInputException(
          "%s would overwrite %s, which belongs to another cube; choose another output."
              .formatted(header, FileNames.name(binary)));
    }
    return new EnviPair(header, binary);
  }

  /**
   * Pairs a file with its other half. The binary's stated name, or else its length, picks among
   * several.
   */
  static EnviPair find(Path file, Path header, String statedName, long length) {
    if (!file.equals(header)) {
      return new EnviPair(header, file);
    }
    List<Path> candidates = binariesOf(header);
    if (candidates.isEmpty()) {
      throw new BadInputException(
          "%s has no binary file beside it, such as %s.raw or %<s.img."
              .formatted(header, FileNames.stem(header)));
    }
    for (Path candidate : candidates) {
      if (FileNames.name(candidate).equals(statedName)) {
        return new EnviPair(header, candidate);
      }
    }
    List<Path> exact = candidates.stream().filter(c -> c.toFile().length() == length).toList();
    if (candidates.size() > 1 && exact.size() != 1) {
      throw new BadInputException(
          "%s could belong to %s or to %s; open the binary that you mean."
              .formatted(
                  header, FileNames.name(candidates.get(0)), FileNames.name(candidates.get(1))));
    }
    return new EnviPair(header, exact.isEmpty() ? candidates.get(0) : exact.get(0));
  }

  /** The existing files among the names, in that order, with extensions in either letter case. */
  private static List<Path> siblings(Path file, List<String> names) {
    List<Path> found = new ArrayList<>();
    for (String name : names) {
      int dot = Math.max(0, name.lastIndexOf('.'));
      String shouted = name.substring(0, dot) + name.substring(dot).toUpperCase(Locale.ROOT);
      Stream.of(name, shouted)
          .map(file::resolveSibling)
          .filter(Files::isRegularFile)
          .findFirst()
          .ifPresent(found::add);
    }
    return found;
  }
}
