package org.spectralmargins.io.polarimetry;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Concatenation;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Workers;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Hints;
import org.spectralmargins.polarimetry.Elements;

/** Sixteen files of one plane each, numbered 00 to 33 or 11 to 44 by row and column. */
public final class FileSeries {
  private static final Pattern INDEX = Pattern.compile("(?<!\\d)[0-4](_?)[0-4](?!\\d)");

  private FileSeries() {}

  /** The only series in a folder, row by row. */
  public static Optional<List<Path>> inFolder(Path folder) {
    List<List<Path>> series =
        FileNames.list(folder).stream()
            .filter(file -> FileNames.name(file).matches(".*(0_?0|1_?1).*"))
            .flatMap(file -> around(file).stream())
            .distinct()
            .toList();
    return series.stream().findFirst().filter(only -> series.size() == 1);
  }

  /** The planes as one image; none if the files hold more than a plane each. */
  public static Optional<Cube> open(List<Path> files) {
    if (plane(files.get(0)).channelCount() != 1) {
      return Optional.empty();
    }
    Cube[] planes = new Cube[files.size()];
    Workers.forEach(
        planes.length, Progress.Task.NONE, () -> k -> planes[k] = plane(files.get(k)).values());
    Cube stack = Concatenation.of(List.of(planes));
    if (stack.channelCount() != 16) {
      throw new BadInputException(
          "The files numbered like " + files.get(0) + " are not one plane each.");
    }
    Metadata metadata =
        stack.metadata().withChannels(Elements.MUELLER.stream().map(Channel::named).toList());
    return Optional.of(stack.withMetadata(metadata));
  }

  /** Like labels, it is one plane of plain numbers, be it in a table. */
  private static Cube plane(Path file) {
    return CubeFiles.open(file, Hints.of(Hints.Purpose.LABELS));
  }

  /** The series that a file belongs to. */
  public static Optional<List<Path>> around(Path file) {
    if (!FileNames.extension(file).matches("tiff?|png|hdr|npy|txt|dat|csv|tsv")) {
      return Optional.empty();
    }
    return INDEX
        .matcher(FileNames.name(file))
        .results()
        .flatMap(index -> Stream.of(0, 1).flatMap(base -> numbered(file, index, base).stream()))
        .findFirst();
  }

  private static Optional<List<Path>> numbered(Path file, MatchResult index, int base) {
    String name = FileNames.name(file);
    BiFunction<Integer, Integer, Path> sibling =
        (row, column) ->
            file.resolveSibling(
                name.substring(0, index.start())
                    + (base + row)
                    + index.group(1)
                    + (base + column)
                    + name.substring(index.end()));
    List<Path> series = IntStream.range(0, 16).mapToObj(k -> sibling.apply(k / 4, k % 4)).toList();
    // With a fifth column the numbers simply count, or belong to a larger matrix.
    return series.stream().allMatch(Files::isRegularFile) && !Files.exists(sibling.apply(0, 4))
        ? Optional.of(series)
        : Optional.empty();
  }
}
