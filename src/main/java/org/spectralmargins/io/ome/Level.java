package org.spectralmargins.io.ome;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.image.TileCache;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Handles;
import org.spectralmargins.io.Stamp;
import org.spectralmargins.io.ome.BioFormats.Handle;

/**
 * One resolution of one series, and how Bio-Formats delivers its tiles.
 *
 * @param samples the bands in each plane: 3 for most colour pictures, otherwise 1
 * @param signedBytes whether a sample is one signed byte, a type that cubes hold in two
 */
record Level(
    Source source,
    int series,
    int resolution,
    int width,
    int height,
    int tileWidth,
    int tileHeight,
    int samples,
    boolean interleaved,
    SampleType type,
    boolean signedBytes,
    ByteOrder order) {

  private static final int INT8 = 0;
  private static final int LEAST_SIDE = 128;
  private static final int MOST_TILE_PIXELS = 1 << 22;

  /** By the library's numbers for them. The last is for single bits, which come as bytes. */
  private static final List<SampleType> TYPES =
      List.of(
          SampleType.INT16,
          SampleType.UINT8,
          SampleType.INT16,
          SampleType.UINT16,
          SampleType.INT32,
          SampleType.UINT32,
          SampleType.FLOAT32,
          SampleType.FLOAT64,
          SampleType.UINT8);

  /** One opening of a file. It equals no other, since the file may have changed in between. */
  static final class Source implements Handles.Opener<Handle> {
    private final Stamp stamp;
    private final TileCache<byte[]> tiles = new TileCache<>();

    Source(Path file) {
      this.stamp = Stamp.of(file);
    }

    @Override
    public Handle open() throws IOException {
      return BioFormats.open(stamp.requireUnchanged());
    }
  }

  /** Our tiles are whole tiles of the file where they can be, so that each is decoded once. */
  static Level of(Source source, Handle reader, int series, int resolution) throws IOException {
    reader.call("setResolution", resolution);
    int width = reader.number("getSizeX");
    int height = reader.number("getSizeY");
    int tileWidth =
        Math.min(MOST_TILE_PIXELS / LEAST_SIDE, roundUp(reader.number("getOptimalTileWidth")));
    int tileHeight =
        Math.min(MOST_TILE_PIXELS / tileWidth, roundUp(reader.number("getOptimalTileHeight")));
    return new Level(
        source,
        series,
        resolution,
        width,
        height,
        tileWidth,
        tileHeight,
        reader.number("getRGBChannelCount"),
        reader.is("isInterleaved"),
        type(reader),
        reader.number("getPixelType") == INT8,
        reader.is("isLittleEndian") ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
  }

  static SampleType type(Handle reader) throws IOException {
    return TYPES.get(reader.number("getPixelType"));
  }

  private static int roundUp(int side) {
    return Resize.length(LEAST_SIDE, Math.max(1, side)) * Math.max(1, side);
  }

  /** A tile as it is stored. With a single axis of bands, the planes are in their order. */
  byte[] tile(int plane, Region bounds) {
    return source.tiles.get(
        List.of(series, resolution, plane, bounds),
        (long) bounds.area() * samples * type.bytes(),
        () -> decode(plane, bounds));
  }

  private byte[] decode(int plane, Region tile) {
    try {
      return Handles.use(
          source,
          reader -> {
            reader.call("setSeries", series);
            reader.call("setResolution", resolution);
            return (byte[])
                reader
                    .get("openBytes", plane, tile.x(), tile.y(), tile.width(), tile.height())
                    .target();
          });
    } catch (IOException e) {
      throw FileNames.unreadable(source.stamp.file(), "an image", e);
    }
  }
}
