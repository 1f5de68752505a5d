package org.spectralmargins.polarimetry;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Concatenation;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;

/** Which elements were measured. An instrument without circular states lacks a row or a column. */
public record MatrixShape(int rows, int columns) {
  public static final MatrixShape FULL = new MatrixShape(4, 4);

  public static final List<MatrixShape> ALL =
      List.of(FULL, new MatrixShape(3, 4), new MatrixShape(4, 3), new MatrixShape(3, 3));

  /** That of an image of one wavelength whose channels are {@link #names()}; else the full one. */
  public static MatrixShape of(Cube set) {
    List<String> channels = set.metadata().channelNames();
    return ALL.stream().filter(shape -> shape.names().equals(channels)).findFirst().orElse(FULL);
  }

  /** That of an image whose channels are {@link #names()} for each wavelength. */
  public static Optional<MatrixShape> ofStack(Metadata stack) {
    List<String> names = Wavelengths.plainNames(stack.channelNames());
    return ALL.stream().filter(shape -> shape.names().equals(names)).findFirst();
  }

  public int size() {
    return rows * columns;
  }

  public boolean isFull() {
    return equals(FULL);
  }

  public List<String> names() {
    return Elements.names("m", rows, columns);
  }

  /** Where each of its elements stands in a full matrix. */
  public int[] places() {
    return IntStream.range(0, size()).map(k -> k / columns * 4 + k % columns).toArray();
  }

  /** The 16 elements of an image of this shape, with one value for those that it lacks. */
  public Cube padded(Cube set, float missing) {
    if (isFull()) {
      return set;
    }
    Cube filler = Cube.constant(set.width(), set.height(), set.select(0).metadata(), missing);
    int[] sources =
        IntStream.range(0, 16)
            .map(k -> k / 4 < rows && k % 4 < columns ? k / 4 * columns + k % 4 : size())
            .toArray();
    return FULL.name(Concatenation.of(List.of(set, filler)).select(sources));
  }

  /** The same image, with its channels called by {@link #names()}. */
  public Cube name(Cube set) {
    return set.withMetadata(
        set.metadata().withChannels(names().stream().map(Channel::named).toList()));
  }

  @Override
  public String toString() {
    return rows + " x " + columns;
  }
}
