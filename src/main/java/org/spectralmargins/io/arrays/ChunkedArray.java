package org.spectralmargins.io.arrays;

import io.jhdf.api.dataset.ChunkedDataset;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.image.TileCache;
import org.spectralmargins.image.Tiling;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.raw.Samples;

/** An HDF5 data set in chunks, each unpacked when it is first read. Thread safe. */
final class ChunkedArray {
  private static final long MOST_CHUNK_BYTES = 1L << 29;

  private final Path file;
  private final ChunkedDataset data;
  private final SampleType type;
  private final ByteOrder order;
  private final int[] lengths;
  private final int[] sides;
  private final long chunkBytes;
  private final TileCache<byte[]> chunks = new TileCache<>();

  ChunkedArray(Path file, ChunkedDataset data, SampleType type, ByteOrder order)
      throws IOException {
    this.file = file;
    this.data = data;
    this.type = type;
    this.order = order;
    this.lengths = data.getDimensions();
    this.sides = data.getChunkDimensions();
    this.chunkBytes = Arrays.stream(sides).asLongStream().reduce(type.bytes(), Math::multiplyExact);
    if (chunkBytes <= 0 || chunkBytes > MOST_CHUNK_BYTES) {
      throw new IOException("its chunks are larger than the limit of 512 MB");
    }
    chunk(new int[lengths.length]);
  }

  Cube toCube(NumericArray.Axes axes, Metadata metadata) {
    int across = axisOf(axes.columnStride());
    int down = axes.height() > 1 ? axisOf(axes.rowStride()) : across;
    int[][] channels =
        Arrays.stream(axes.channelOffsets()).mapToObj(this::place).toArray(int[][]::new);
    Tiling tiling =
        new Tiling(
            new Region(0, 0, axes.width(), axes.height()),
            sides[across],
            axes.height() > 1 ? sides[down] : 1);
    int step = strideInChunk(across);
    BlockReader reader =
        (region, first, planes) -> {
          for (Region tile : tiling.tilesIn(region)) {
            Region part = tile.intersect(region);
            for (int i = 0; i < planes.length; i++) {
              int[] place = channels[first + i].clone();
              place[down] = part.y();
              place[across] = part.x();
              ByteBuffer chunk = ByteBuffer.wrap(chunk(place)).order(order);
              int start =
                  IntStream.range(0, place.length)
                      .map(axis -> place[axis] % sides[axis] * strideInChunk(axis))
                      .sum();
              for (int y = 0, below = strideInChunk(down); y < part.height(); y++) {
                Samples.toFloats(
                    type,
                    chunk,
                    start + y * below,
                    step,
                    planes[i],
                    region.index(part.x(), part.y() + y),
                    part.width());
              }
            }
          }
        };
    Cube cube = new Cube(axes.width(), axes.height(), metadata, Cube.Access.BY_PIXEL, () -> reader);
    boolean isByPlane =
        IntStream.range(0, sides.length)
            .allMatch(axis -> axis == across || axis == down || sides[axis] == 1);
    return new Cube(
        cube.width(),
        cube.height(),
        type.fitsFloat() ? metadata : metadata.withEncoding(Encoding.FLOAT),
        isByPlane ? Cube.Access.BY_CHANNEL : Cube.Access.BY_PIXEL,
        cube.readers());
  }

  /** The longest of the axes whose elements lie so far apart. */
  private int axisOf(long stride) {
    int[] next = place(stride);
    return IntStream.range(0, next.length).filter(axis -> next[axis] == 1).findFirst().orElse(0);
  }

  /** The indices of an element. */
  private int[] place(long offset) {
    int[] place = new int[lengths.length];
    long rest = offset;
    for (int axis = lengths.length - 1; axis >= 0; axis--) {
      place[axis] = (int) (rest % lengths[axis]);
      rest /= lengths[axis];
    }
    return place;
  }

  private int strideInChunk(int axis) {
    int stride = type.bytes();
    for (int later = axis + 1; later < sides.length; later++) {
      stride *= sides[later];
    }
    return stride;
  }

  private byte[] chunk(int[] place) {
    int[] corner =
        IntStream.range(0, place.length)
            .map(axis -> place[axis] - place[axis] % sides[axis])
            .toArray();
    return chunks.get(
        Arrays.stream(corner).boxed().toList(),
        chunkBytes,
        () -> {
          try {
            byte[] bytes = data.getDecompressedChunk(corner);
            if (bytes.length < chunkBytes) {
              throw new IOException("a chunk is cut short");
            }
            return bytes;
          } catch (IOException | RuntimeException e) {
            throw FileNames.unreadable(file, "an array", e);
          }
        });
  }
}
