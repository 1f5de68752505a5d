package org.spectralmargins.io.stack;

import java.io.IOException;
import java.nio.ByteOrder;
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
 * Writes large grey planes without holding one in memory, as ImageJ's encoder would. That encoder
 * writes the first row of each; then the pages are put right and the planes streamed between them.
 */
final class TiffPlanes {
  private static final long LEAST_PIXELS = 1 << 22;
  private static final long MOST_FILE_BYTES = 1L << 32;
  private static final int ENTRY_BYTES = 12;

  private TiffPlanes() {}

  static boolean suits(Cube cube) {
    long pixels = cube.pixelCount();
    return !cube.metadata().isRgb()
        && pixels > LEAST_PIXELS
        && pixels * CubeStack.typeInImageJ(cube).bytes() < Integer.MAX_VALUE;
  }

  static void write(Cube cube, Path file, Progress.Task progress) throws IOException {
    SampleType type = CubeStack.typeInImageJ(cube);
    Metadata metadata = cube.metadata().withEncoding(cube.metadata().encoding().withType(type));
    // The rows are written over, and a calibration counts every read.
    TiffStack.encode(Cube.constant(cube.width(), 1, metadata, 0), file, Progress.Task.NONE);
    try (FileImageOutputStream out = new FileImageOutputStream(file.toFile());
        FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      out.setByteOrder(out.readChar() == 0x4949 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
      out.skipBytes(Short.BYTES);
      long page = out.readUnsignedInt();
      seek(out, page, BaselineTIFFTagSet.TAG_STRIP_OFFSETS);
      long start = out.readUnsignedInt();
      long planeBytes = cube.pixelCount() * type.bytes();
      long rowsEnd = start + (long) cube.channelCount() * cube.width() * type.bytes();
      long shift = start + cube.channelCount() * planeBytes - rowsEnd;
      byte[] laterPages = new byte[(int) (out.length() - rowsEnd)];
      out.seek(rowsEnd);
      out.readFully(laterPages);
      // Past 4 GB only the first page is listed, and ImageJ finds the others by their number.
      boolean linked = rowsEnd + shift + laterPages.length < MOST_FILE_BYTES;
      out.seek(rowsEnd + shift);
      out.write(laterPages, 0, linked ? laterPages.length : 0);
      for (long plane = start; page != 0; plane += planeBytes) {
        set(out, page, BaselineTIFFTagSet.TAG_IMAGE_LENGTH, cube.height());
        set(out, page, BaselineTIFFTagSet.TAG_ROWS_PER_STRIP, cube.height());
        set(out, page, BaselineTIFFTagSet.TAG_STRIP_BYTE_COUNTS, planeBytes);
        set(out, page, BaselineTIFFTagSet.TAG_STRIP_OFFSETS, plane);
        out.seek(page);
        long link = page + Short.BYTES + (long) out.readUnsignedShort() * ENTRY_BYTES;
        out.seek(link);
        long next = out.readUnsignedInt();
        page = next == 0 || !linked ? 0 : next + shift;
        out.seek(link);
        out.writeInt((int) page);
      }
      RawWriter.write(cube.withMetadata(metadata), channel, start, out.getByteOrder(), progress);
    }
  }

  /** Rewrites a tag as one 32-bit number, whatever its type was. */
  private static void set(FileImageOutputStream out, long page, int tag, long value)
      throws IOException {
    seek(out, page, tag);
    out.seek(out.getStreamPosition() - Short.BYTES - Integer.BYTES);
    out.writeShort(TIFFTag.TIFF_LONG);
    out.writeInt(1);
    out.writeInt((int) value);
  }

  /** Moves to the value of a page's tag. */
  private static void seek(FileImageOutputStream out, long page, int tag) throws IOException {
    out.seek(page + Short.BYTES);
    while (out.readUnsignedShort() != tag) {
      out.skipBytes(ENTRY_BYTES - Short.BYTES);
    }
    out.skipBytes(Short.BYTES + Integer.BYTES);
  }
}
