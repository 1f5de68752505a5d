package org.spectralmargins.io.stack;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import javax.imageio.plugins.tiff.BaselineTIFFTagSet;
import javax.imageio.plugins.tiff.TIFFTag;
import javax.imageio.stream.FileImageOutputStream;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.raw.RawWriter;

/**
 * Writes one large grey plane without holding it in memory, as ImageJ's encoder would. That encoder
 * writes the first row; then the height is put right and the plane is streamed over that row.
 */
final class TiffPlane {
  private static final long LEAST_PIXELS = 1 << 22;

  private TiffPlane() {}

  static boolean suits(Cube cube) {
    long pixels = cube.pixelCount();
    return cube.channelCount() == 1
        && pixels > LEAST_PIXELS
        && pixels * CubeStack.typeInImageJ(cube).bytes() < Integer.MAX_VALUE;
  }

  static void write(Cube cube, Path file, Progress.Task progress) throws IOException {
    SampleType type = CubeStack.typeInImageJ(cube);
    Metadata metadata = cube.metadata().withEncoding(cube.metadata().encoding().withType(type));
    TiffStack.encode(
        new Cube(cube.width(), 1, metadata, cube.access(), cube.readers()),
        file,
        Progress.Task.NONE);
    try (FileImageOutputStream out = new FileImageOutputStream(file.toFile());
        FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      TiffPages.readVersion(out);
      long page = out.readUnsignedInt();
      set(out, page, BaselineTIFFTagSet.TAG_IMAGE_LENGTH, cube.height());
      set(out, page, BaselineTIFFTagSet.TAG_ROWS_PER_STRIP, cube.height());
      set(out, page, BaselineTIFFTagSet.TAG_STRIP_BYTE_COUNTS, cube.bounds().area() * type.bytes());
      long start = out.length() - (long) cube.width() * type.bytes();
      RawWriter.write(cube.withMetadata(metadata), channel, start, out.getByteOrder(), progress);
    }
  }

  /** Rewrites a tag as one 32-bit number, whatever its type was. */
  private static void set(FileImageOutputStream out, long page, int tag, int value)
      throws IOException {
    if (!TiffPages.seek(out, page, tag)) {
      throw new IllegalStateException("ImageJ wrote no tag " + tag);
    }
    out.seek(out.getStreamPosition() - Short.BYTES - Integer.BYTES);
    out.writeShort(TIFFTag.TIFF_LONG);
    out.writeInt(1);
    out.writeInt(value);
  }
}
