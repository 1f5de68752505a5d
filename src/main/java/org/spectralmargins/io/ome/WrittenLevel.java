package org.spectralmargins.io.ome;

import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.COMPRESSION_NONE;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.COMPRESSION_ZLIB;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.PHOTOMETRIC_INTERPRETATION_BLACK_IS_ZERO;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.PHOTOMETRIC_INTERPRETATION_RGB;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.PLANAR_CONFIGURATION_CHUNKY;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.SAMPLE_FORMAT_FLOATING_POINT;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.SAMPLE_FORMAT_SIGNED_INTEGER;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.SAMPLE_FORMAT_UNSIGNED_INTEGER;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_BITS_PER_SAMPLE;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_COMPRESSION;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_IMAGE_LENGTH;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_IMAGE_WIDTH;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_PHOTOMETRIC_INTERPRETATION;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_PLANAR_CONFIGURATION;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_SAMPLES_PER_PIXEL;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_SAMPLE_FORMAT;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_TILE_BYTE_COUNTS;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_TILE_LENGTH;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_TILE_OFFSETS;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_TILE_WIDTH;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.ome.BigTiff.Value;
import org.spectralmargins.io.raw.Samples;

/** The tiles of one resolution in a file that is being written. They can be read back. */
final class WrittenLevel {
  static final int SIDE = 256;

  final Region bounds;
  final List<Region> tiles;
  private final BigTiff file;
  private final SampleType type;
  private final int samples;
  private final long[][] offsets;
  private final long[][] lengths;

  WrittenLevel(BigTiff file, Region bounds, Metadata metadata) {
    this.file = file;
    this.bounds = bounds;
    tiles = bounds.tiles(SIDE, SIDE);
    type = metadata.encoding().type();
    samples = metadata.isRgb() ? 3 : 1;
    offsets = new long[metadata.channels().size() / samples][tiles.size()];
    lengths = new long[offsets.length][tiles.size()];
  }

  int planes() {
    return offsets.length;
  }

  /** The bands in each plane. */
  int samples() {
    return samples;
  }

  /** Pictures and masks shrink well. Deeper samples are mostly noise, and not worth the time. */
  private boolean isCompressed() {
    return type == SampleType.UINT8;
  }

  /** Stores the samples of a tile, given row by row for each band of the plane. */
  void put(int plane, int tile, double[][] bands) throws IOException {
    Region area = tiles.get(tile);
    byte[] bytes = new byte[SIDE * SIDE * samples * type.bytes()];
    ByteBuffer raw = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    for (int y = 0; y < area.height(); y++) {
      raw.position(y * SIDE * samples * type.bytes());
      for (int i = y * area.width(); i < (y + 1) * area.width(); i++) {
        for (double[] band : bands) {
          Samples.put(type, raw, band[i]);
        }
      }
    }
    byte[] stored = isCompressed() ? deflate(bytes) : bytes;
    offsets[plane][tile] = file.append(stored);
    lengths[plane][tile] = stored.length;
  }

  /** The whole tile that starts at a pixel, with the bands of each pixel together. */
  ByteBuffer get(int plane, int x, int y) throws IOException {
    int tile = y / SIDE * Resize.length(bounds.width(), SIDE) + x / SIDE;
    byte[] bytes = file.read(offsets[plane][tile], (int) lengths[plane][tile]);
    if (isCompressed()) {
      try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(bytes))) {
        bytes = in.readAllBytes();
      }
    }
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  Map<Integer, Value> tags(int plane) {
    int format =
        !type.isInteger()
            ? SAMPLE_FORMAT_FLOATING_POINT
            : type == SampleType.INT16 || type == SampleType.INT32
                ? SAMPLE_FORMAT_SIGNED_INTEGER
                : SAMPLE_FORMAT_UNSIGNED_INTEGER;
    Map<Integer, Value> tags = new HashMap<>();
    tags.put(TAG_IMAGE_WIDTH, Value.number(bounds.width()));
    tags.put(TAG_IMAGE_LENGTH, Value.number(bounds.height()));
    tags.put(TAG_BITS_PER_SAMPLE, Value.shorts(Byte.SIZE * type.bytes(), samples));
    tags.put(
        TAG_COMPRESSION, Value.shorts(isCompressed() ? COMPRESSION_ZLIB : COMPRESSION_NONE, 1));
    tags.put(
        TAG_PHOTOMETRIC_INTERPRETATION,
        Value.shorts(
            samples == 3
                ? PHOTOMETRIC_INTERPRETATION_RGB
                : PHOTOMETRIC_INTERPRETATION_BLACK_IS_ZERO,
            1));
    tags.put(TAG_SAMPLES_PER_PIXEL, Value.shorts(samples, 1));
    tags.put(TAG_PLANAR_CONFIGURATION, Value.shorts(PLANAR_CONFIGURATION_CHUNKY, 1));
    tags.put(TAG_TILE_WIDTH, Value.number(SIDE));
    tags.put(TAG_TILE_LENGTH, Value.number(SIDE));
    tags.put(TAG_TILE_OFFSETS, Value.offsets(offsets[plane]));
    tags.put(TAG_TILE_BYTE_COUNTS, Value.offsets(lengths[plane]));
    tags.put(TAG_SAMPLE_FORMAT, Value.shorts(format, samples));
    return tags;
  }

  private static byte[] deflate(byte[] raw) throws IOException {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try (OutputStream out = new DeflaterOutputStream(stored, deflater, 1 << 16)) {
      out.write(raw);
    } finally {
      deflater.end();
    }
    return stored.toByteArray();
  }
}
