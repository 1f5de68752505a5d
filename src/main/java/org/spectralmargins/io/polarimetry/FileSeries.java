package org.spectralmargins.io.polarimetry;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Concatenation;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Workers;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Hints;
import org.spectralmargins.polarimetry.MatrixShape;

/**
 * Sixteen files of one plane each, numbered 00 to 33 or 11 to 44 by row and column. Files that are
 * named as elements, such as m00, may lack the last row or column.
 */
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
    if (stack.channelCount() != files.size()) {
      throw new BadInputException(
          "The files numbered like " + files.get(0) + " are not one plane each.");
    }
    List<String> names = files.stream().map(FileNames::stem).toList();
    MatrixShape shape =
        MatrixShape.ALL.stream()
            .filter(each -> each.size() == files.size())
            .filter(
                each ->
                    each.isFull()
                        || ElementOrder.places(names, each.rows(), each.columns()).isPresent())
            .findFirst()
            .orElseThrow();
    return Optional.of(shape.name(stack));
  }

  static boolean namesElement(Path file) {
    return MuellerImages.ELEMENT.matcher(FileNames.name(file)).matches();
  }

  /** Like labels, it is one plane of plain numbers, be it in a table. */
  static Cube plane(Path file) {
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
    if (Files.exists(sibling.apply(0, 4))) {
      return Optional.empty();
    }
    int[] present =
        IntStream.range(0, 16).filter(k -> Files.isRegularFile(series.get(k))).toArray();
    return MatrixShape.ALL.stream()
        .filter(shape -> shape.isFull() || namesElement(file))
        .filter(shape -> Arrays.equals(shape.places(), present))
        .findFirst()
        .map(shape -> Arrays.stream(present).mapToObj(series::get).toList())
        .filter(
            files ->
                files.size() == 16
                    || (files.contains(file) && !Files.exists(sibling.apply(-base, -1))));
  }
}
