package org.spectralmargins.io.arrays;

import java.io.IOException;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.Limits;
import org.spectralmargins.io.raw.RawLayout;
import org.spectralmargins.io.raw.StoredFile;

/**
 * An array of real numbers.
 *
 * @param columnMajor whether the first index runs fastest
 */
record NumericArray(
    String variable, int[] shape, boolean columnMajor, SampleType type, Source source) {
  /** Where the samples of an image stand in the array, counted in elements. */
  record Axes(int width, int height, long columnStride, long rowStride, long[] channelOffsets) {}

  /** Reads the array's samples. */
  @FunctionalInterface
  interface Source {
    Cube read(Axes axes, Metadata metadata) throws IOException;

    /** For samples that lie in a file as they would in memory. */
    static Source inPlace(Bytes file, long offset, ByteOrder order) {
      return (axes, metadata) -> {
        SampleType type = metadata.encoding().type();
        long size = type.bytes();
        long[] offsets = Arrays.stream(axes.channelOffsets).map(at -> offset + at * size).toArray();
        return new RawLayout(
                axes.width,
                axes.height,
                type,
                order,
                offsets,
                axes.columnStride * size,
                axes.rowStride * size)
            .open(file.get(), metadata);
      };
    }
  }

  /** Gives a file when it is wanted, since it may have to be unpacked. */
  @FunctionalInterface
  interface Bytes {
    StoredFile get() throws IOException;
  }

  long size() {
    return Arrays.stream(shape).asLongStream().reduce(1, Math::multiplyExact);
  }

  /** The axes that are longer than 1. */
  int rank() {
    return (int) Arrays.stream(shape).filter(length -> length > 1).count();
  }

  NumericArray reshaped(int... lengths) {
    return new NumericArray(variable, lengths, columnMajor, type, source);
  }

  /** All of a short list. */
  double[] values() throws IOException {
    Axes line = new Axes(Math.toIntExact(size()), 1, 1, size(), new long[1]);
    Cube cube =
        source.read(
            line, Metadata.of(variable, Channel.allNumbered(1)).withEncoding(Encoding.of(type)));
    return cube.reader().readExactly(cube.bounds(), 0);
  }

  /** With none, one or two axes as its channels. The others are rows and columns. */
  Cube toCube(Metadata metadata, int... channels) throws IOException {
    int[] space =
        IntStream.range(0, shape.length)
            .filter(axis -> Arrays.stream(channels).noneMatch(other -> other == axis))
            .toArray();
    int x = space.length - 1;
    int width = x >= 0 ? shape[space[x]] : 1;
    int height = x > 0 ? shape[space[0]] : 1;
    int count = metadata.channels().size();
    Limits.requireShape(metadata.name(), width, height, count);
    long[] offsets = new long[count];
    if (channels.length > 0) {
      int last = channels[channels.length - 1];
      Arrays.setAll(
          offsets, k -> k / shape[last] * stride(channels[0]) + k % shape[last] * stride(last));
    }
    long columnStride = x >= 0 ? stride(space[x]) : count;
    Axes axes =
        new Axes(
            width, height, columnStride, x > 0 ? stride(space[0]) : columnStride * width, offsets);
    Cube cube = source.read(axes, metadata.withEncoding(Encoding.of(type)));
    return type == type.widened()
        ? cube
        : cube.withMetadata(cube.metadata().withEncoding(Encoding.of(type.widened())));
  }

  long stride(int axis) {
    return (columnMajor ? IntStream.range(0, axis) : IntStream.range(axis + 1, shape.length))
        .mapToLong(other -> shape[other])
        .reduce(1, Math::multiplyExact);
  }

  @Override
  public String toString() {
    return (variable + " " + Arrays.toString(shape).replace('[', '(').replace(']', ')')).strip();
  }
}
