package org.spectralmargins.io.arrays;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Hints;
import org.spectralmargins.io.ImageAddress;
import org.spectralmargins.io.Limits;
import org.spectralmargins.io.WavelengthList;
import org.spectralmargins.io.polarimetry.ElementOrder;

/**
 * The arrays of one file, of which one is the image and another may be its wavelengths.
 *
 * @param isMatlab whether its habit of putting the bands last decides where nothing else does
 */
record ArrayFile(ImageAddress address, List<NumericArray> arrays, boolean isMatlab) {
  private static final Pattern WAVELENGTHS =
      Pattern.compile("(?i)(.*[./@])?(.*wave.*|.*lambda.*|wl\\w?|wv\\w?|bands?|.*band_?cent.*|nm)");
  private static final Set<Integer> MATRIX_SIZES = Set.of(16, 36, 64);

  /** How the data sets of spectral unmixing name the sides of a list of spectra. */
  private static final Map<String, String> ROWS_AND_COLUMNS =
      Map.of("nRow", "nCol", "H", "W", "lines", "cols");

  Cube open(Hints hints) throws IOException {
    NumericArray array = withSides(pick(hints));
    String name = FileNames.name(address.file());
    int[] shape = array.shape();
    int[] matrix = matrixAxes(array);
    if (shape.length > (matrix.length == 2 ? 4 : 3) || array.size() == 0) {
      throw new BadInputException(
          "%s holds %s, not an image such as (H, W, bands) or (H, W, 4, 4)."
              .formatted(name, array));
    }
    Metadata metadata = Metadata.of(name, Channel.allNumbered(1));
    if (matrix.length == 2 && hints.purpose() != Hints.Purpose.LABELS) {
      return array.toCube(
          ElementOrder.markShape(metadata, shape[matrix[0]], shape[matrix[1]]), matrix);
    }
    int last = shape.length - 1;
    if (last < 2 && (last < 0 || shape[last] != 16 || hints.purpose() == Hints.Purpose.LABELS)) {
      return array.toCube(metadata);
    }
    double[] nm = wavelengths(array);
    int axis = last < 2 ? last : bandAxis(array, nm.length, hints);
    Limits.requireShape(name, 1, 1, shape[axis]);
    if (nm.length == shape[axis]) {
      return array.toCube(
          metadata.withChannels(Arrays.stream(nm).mapToObj(Channel::at).toList()), axis);
    }
    Metadata flat = metadata.withChannels(Channel.allNumbered(shape[axis]));
    return array.toCube(
        shape[axis] % 16 == 0 || MATRIX_SIZES.contains(shape[axis])
            ? ElementOrder.markUnstated(flat)
            : flat,
        axis);
  }

  /** The one that is named, or else the only one of the most axes; as labels, of two. */
  private NumericArray pick(Hints hints) {
    if (arrays.isEmpty()) {
      throw new BadInputException(address.file() + " holds no array of real numbers.");
    }
    int rank =
        Math.min(
            hints.purpose() == Hints.Purpose.LABELS ? 2 : 3,
            arrays.stream().mapToInt(NumericArray::rank).max().orElseThrow());
    List<NumericArray> fitting =
        arrays.stream()
            .filter(
                array ->
                    address.variable().isEmpty()
                        ? arrays.size() == 1
                            || (rank == 3 ? array.rank() >= 3 : array.rank() == rank)
                        : array.variable().equals(address.variable()))
            .toList();
    if (fitting.size() != 1) {
      throw new BadInputException(
          "%s holds %s; name one of them, as in %s#%s."
              .formatted(
                  address.file(),
                  arrays.stream()
                      .limit(12)
                      .map(NumericArray::toString)
                      .collect(Collectors.joining(", "))
                      .replaceAll("\\s", " "),
                  FileNames.name(address.file()),
                  (fitting.isEmpty() ? arrays : fitting).get(0).variable().replaceAll("\\s", " ")));
    }
    return fitting.get(0);
  }

  /** A list of spectra, one a column, gets back the rows and columns that the file states. */
  private NumericArray withSides(NumericArray array) throws IOException {
    for (Map.Entry<String, String> sides : ROWS_AND_COLUMNS.entrySet()) {
      double rows = scalar(sides.getKey());
      double columns = scalar(sides.getValue());
      if (array.columnMajor() && array.shape().length == 2 && rows * columns == array.shape()[1]) {
        return array.reshaped(array.shape()[0], (int) rows, (int) columns);
      }
    }
    return array;
  }

  private double scalar(String name) throws IOException {
    NumericArray found =
        arrays.stream()
            .filter(array -> array.variable().equals(name) && array.size() == 1)
            .findFirst()
            .orElse(null);
    return found == null ? Double.NaN : found.values()[0];
  }

  /** The axes of a matrix's row and column, or none. */
  private static int[] matrixAxes(NumericArray array) {
    int[] shape = array.shape();
    for (int largest : new int[] {4, 8}) {
      for (int first : new int[] {shape.length - 2, 0}) {
        if (shape.length > 1
            && Math.min(shape[first], shape[first + 1]) >= (shape.length == 4 ? 3 : 4)
            && Math.max(shape[first], shape[first + 1]) <= largest
            && !(shape.length == 3 && (shape[0] == 16 || shape[2] == 16))) {
          return new int[] {first, first + 1};
        }
      }
    }
    return new int[0];
  }

  private int bandAxis(NumericArray array, int statedBands, Hints hints) {
    int[] shape = array.shape();
    boolean isList =
        arrays.stream()
            .noneMatch(other -> other.source().equals(array.source()) && other.shape().length == 3);
    Hints.Layout layout = hints.layoutOf(shape[0], shape[1], shape[2], statedBands);
    if (layout == Hints.Layout.AUTO
        && !isMatlab
        && !MATRIX_SIZES.contains(shape[2])
        && shape[2] > 1) {
      throw new BadInputException(
          "%s holds %s, whose bands could be first or last; set \"layout\", or list its \"wavelengths\"."
              .formatted(address.file(), array));
    }
    return isList || layout == Hints.Layout.BANDS_FIRST ? 0 : 2;
  }

  /** None unless a list of the right name and length holds more than the bands' numbers. */
  private double[] wavelengths(NumericArray image) throws IOException {
    for (NumericArray list : arrays) {
      if (list.rank() == 1
          && WAVELENGTHS.matcher(list.variable()).matches()
          && !list.variable().matches("(?i).*number.*")
          && Arrays.stream(image.shape()).anyMatch(length -> length == list.size())
          && list.size() <= Limits.BANDS) {
        double[] values = list.values();
        double[] nm =
            WavelengthList.inNanometres(
                Arrays.stream(values)
                    .map(value -> Double.isFinite(value) ? Numbers.round(value, 7) : 0)
                    .toArray());
        boolean areCounted =
            Arrays.stream(values).allMatch(value -> value % 1 == 0)
                && Arrays.stream(values).min().orElseThrow() < 100;
        if (!areCounted && Arrays.stream(nm).allMatch(value -> value >= 100)) {
          return nm;
        }
      }
    }
    return new double[0];
  }
}
