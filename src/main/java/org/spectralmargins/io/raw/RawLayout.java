package org.spectralmargins.io.raw;

import java.nio.ByteOrder;
import java.util.Arrays;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.image.TileCache;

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

  /** Whether it stores columns of pixels, as MATLAB does. */
  boolean isByColumns() {
    return height > 1 && (width == 1 || rowStride < columnStride);
  }

  long innerStride() {
    return isByColumns() ? rowStride : columnStride;
  }

  long outerStride() {
    return isByColumns() ? columnStride : rowStride;
  }

  /** The lazy cube of a file in this layout. */
  public Cube open(StoredFile file, Metadata metadata) {
    if (file.size() < end() || Arrays.stream(channelOffsets).anyMatch(offset -> offset < 0)) {
      throw new BadInputException(
          "%s is shorter than its header says: it has %s bytes, and %s x %s x %s %s samples need %s."
              .formatted(
                  file.name(), file.size(), width, height, channelOffsets.length, type, end()));
    }
    Cube.Access access =
        innerStride() == type.bytes() ? Cube.Access.BY_CHANNEL : Cube.Access.BY_PIXEL;
    Cube cube = new Cube(width, height, metadata, access, () -> new RawReader(file, this));
    // Images are read by rows, each of which would be a read for every column.
    long rows = TileCache.BUDGET_BYTES / 4 / Float.BYTES / width / channelOffsets.length;
    return isByColumns() && width > 1
        ? inTallTiles(cube, (int) Math.max(8, Math.min(256, rows)))
        : cube;
  }

  private static Cube inTallTiles(Cube cube, int rows) {
    Cube cached = TileCache.of(cube, Math.max(1, (1 << 12) / rows), rows);
    return cached.withReaders(
        () -> {
          BlockReader floats = cached.reader();
          BlockReader stored = cube.reader();
          return new BlockReader() {
            @Override
            public void read(Region region, int first, float[][] planes) {
              floats.read(region, first, planes);
            }

            @Override
            public double[] readExactly(Region region, int channel) {
              return stored.readExactly(region, channel);
            }
          };
        });
  }
}
