package org.spectralmargins.io.raw;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.SampleType;

/**
 * Where each sample stands in a file. Strides and offsets are in bytes.
 *
 * @param channelOffsets the position of each channel's first sample
 */
public record RawLayout(
    int width,
    int height,
    SampleType type,
    ByteOrder order,
    long[] channelOffsets,
    long columnStride,
    long rowStride) {

  /** The orders in which ENVI and others store bands (B), lines (L) and pixels (P). */
  public enum Interleave {
    BSQ,
    BIL,
    BIP
  }

  /** Samples packed without gaps after {@code offset} bytes. */
  public static RawLayout packed(
      int width,
      int height,
      int channels,
      SampleType type,
      ByteOrder order,
      Interleave interleave,
      long offset) {
    long sample = type.bytes();
    long line = sample * width;
    long channelStride =
        switch (interleave) {
          case BSQ -> line * height;
          case BIL -> line;
          case BIP -> sample;
        };
    long[] offsets = new long[channels];
    Arrays.setAll(offsets, c -> offset + c * channelStride);
    return new RawLayout(
        width,
        height,
        type,
        order,
        offsets,
        interleave == Interleave.BIP ? sample * channels : sample,
        interleave == Interleave.BSQ ? line : line * channels);
  }

  /** The length that the file must have. */
  public long end() {
    long last = Arrays.stream(channelOffsets).max().orElseThrow();
    return last + position(width - 1, height - 1) + type.bytes();
  }

  long position(int x, int y) {
    return x * columnStride + y * rowStride;
  }

  /** The lazy cube of a file in this layout. */
  public Cube open(Path file, Metadata metadata) throws IOException {
    if (Files.size(file) < end()) {
      throw new BadInputException(
          "%s is shorter than its header says: it has %s bytes, and %s x %s x %s %s samples need %s."
              .formatted(
                  file, Files.size(file), width, height, channelOffsets.length, type, end()));
    }
    if (position(width, 0) > MappedFile.MAX_RUN) {
      throw new BadInputException(file + " has lines longer than the limit of 1 GB.");
    }
    MappedFile mapped = new MappedFile(file, 0, end(), order);
    Cube.Access access =
        columnStride == type.bytes() ? Cube.Access.BY_CHANNEL : Cube.Access.BY_PIXEL;
    return new Cube(width, height, metadata, access, () -> new RawReader(mapped, this));
  }
}
