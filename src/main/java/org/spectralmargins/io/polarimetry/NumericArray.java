package org.spectralmargins.io.polarimetry;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.io.FileNames;

/**
 * An array of NumPy or MATLAB, and the image that its shape implies.
 *
 * @param columnMajor whether the first index runs fastest
 */
record NumericArray(String variable, int[] shape, boolean columnMajor, Source source) {
  private static final Set<Integer> FLAT_COUNTS = Set.of(16, 36, 64);

  /** Where the samples of an image stand in the array, counted in elements. */
  record Axes(int width, int height, long columnStride, long rowStride, long[] channelOffsets) {}

  /** Reads the array's samples. */
  @FunctionalInterface
  interface Source {
    Cube read(Axes axes, Metadata metadata) throws IOException;
  }

  /** The array of this name; without one, the only array that holds matrices. */
  static Cube pick(Path file, List<NumericArray> arrays, String variable) throws IOException {
    List<NumericArray> fitting =
        arrays.stream()
            .filter(
                array ->
                    variable.isEmpty()
                        ? arrays.size() == 1 || array.channelAxes().length > 0
                        : array.variable.equals(variable))
            .toList();
    if (arrays.isEmpty()) {
      throw new BadInputException(file + " holds no array of real numbers.");
    }
    if (fitting.size() != 1) {
      throw new BadInputException(
          "%s holds %s; name one of them, as in %s#%s."
              .formatted(
                  file,
                  arrays.stream().map(NumericArray::toString).collect(Collectors.joining(", ")),
                  FileNames.name(file),
                  (fitting.isEmpty() ? arrays : fitting).get(0).variable));
    }
    return fitting.get(0).toCube(FileNames.name(file));
  }

  /** The axes of a matrix's row and column, or the one axis of a flat list, or none. */
  private int[] channelAxes() {
    int last = shape.length - 1;
    if (shape.length == 3 && (FLAT_COUNTS.contains(shape[2]) || FLAT_COUNTS.contains(shape[0]))) {
      boolean leads = shape[2] != 16 && (shape[0] == 16 || !FLAT_COUNTS.contains(shape[2]));
      return new int[] {leads ? 0 : 2};
    }
    for (int largest : new int[] {4, 8}) {
      for (int first : new int[] {last - 1, 0}) {
        if (last > 0
            && Math.min(shape[first], shape[first + 1]) >= 4
            && Math.max(shape[first], shape[first + 1]) <= largest) {
          return new int[] {first, first + 1};
        }
      }
    }
    return last >= 0 && last < 2 && shape[last] == 16 ? new int[] {last} : new int[0];
  }

  private Cube toCube(String name) throws IOException {
    int[] channels = channelAxes();
    int[] space =
        IntStream.range(0, shape.length)
            .filter(axis -> Arrays.stream(channels).noneMatch(other -> other == axis))
            .toArray();
    if (space.length > 2 || Arrays.stream(shape).anyMatch(length -> length <= 0)) {
      throw new BadInputException(
          "%s holds %s, not an image of matrices such as (H, W, 4, 4) or (H, W, 16)."
              .formatted(name, this));
    }
    int rows = channels.length == 2 ? shape[channels[0]] : 1;
    int columns = channels.length > 0 ? shape[channels[channels.length - 1]] : 1;
    long[] offsets = new long[rows * columns];
    if (channels.length > 0) {
      Arrays.setAll(
          offsets,
          k ->
              k / columns * stride(channels[0])
                  + k % columns * stride(channels[channels.length - 1]));
    }
    int x = space.length - 1;
    Axes axes =
        new Axes(
            x >= 0 ? shape[space[x]] : 1,
            x > 0 ? shape[space[0]] : 1,
            x >= 0 ? stride(space[x]) : 1,
            x > 0 ? stride(space[0]) : 0,
            offsets);
    Metadata flat = MatrixFiles.flat(name, columns);
    return source.read(
        axes,
        channels.length == 2
            ? MatrixFiles.named(name, rows, columns)
            : ElementOrder.markUnstated(flat));
  }

  private long stride(int axis) {
    return (columnMajor ? IntStream.range(0, axis) : IntStream.range(axis + 1, shape.length))
        .mapToLong(other -> shape[other])
        .reduce(1, Math::multiplyExact);
  }

  @Override
  public String toString() {
    return (variable + " " + Arrays.toString(shape).replace('[', '(').replace(']', ')')).strip();
  }
}
