package org.spectralmargins.io.stack;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.Deflater;
import javax.imageio.plugins.tiff.BaselineTIFFTagSet;
import javax.imageio.plugins.tiff.TIFFTag;
import javax.imageio.stream.FileImageOutputStream;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.image.Scratch;
import org.spectralmargins.io.raw.RawWriter;
import org.spectralmargins.io.raw.Samples;

/**
 * Writes large grey planes without holding one in memory, as ImageJ's encoder would. That encoder
 * writes the first row of each; then the pages are put right and the planes streamed between them.
 */
final class TiffPlanes {
  private static final long LEAST_PIXELS = 1 << 22;
  private static final long MOST_FILE_BYTES = 1L << 32;
  private static final int ENTRY_BYTES = 12;
  private static final int ROWS_AT_ONCE = 64;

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
    try (FileImageOutputStream out = firstRows(cube.withMetadata(metadata), file);
        FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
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
        long link = seekLink(out, page);
        long next = out.readUnsignedInt();
        page = next == 0 || !linked ? 0 : next + shift;
        out.seek(link);
        out.writeInt((int) page);
      }
      RawWriter.write(cube.withMetadata(metadata), channel, start, out.getByteOrder(), progress);
    }
  }

  /** Each row is a deflated strip. One that repeats the row above it is not deflated again. */
  static void writeDeflated(Cube cube, Path file, Progress.Task progress) throws IOException {
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try (FileImageOutputStream out = firstRows(cube, file)) {
      long page = out.readUnsignedInt();
      for (int channel = 0; page != 0; channel++) {
        progress.update((double) channel / cube.channelCount());
        long start = out.length() + out.length() % 2;
        ByteBuffer tables =
            ByteBuffer.allocate(2 * Integer.BYTES * cube.height()).order(out.getByteOrder());
        ByteArrayOutputStream strips = new ByteArrayOutputStream();
        List<byte[]> rows = deflatedRows(cube.select(channel), out.getByteOrder(), deflater);
        for (int y = 0; y < rows.size(); y++) {
          tables.putInt(Integer.BYTES * y, (int) start + tables.capacity() + strips.size());
          tables.putInt(Integer.BYTES * (rows.size() + y), rows.get(y).length);
          strips.write(rows.get(y));
        }
        out.seek(start);
        out.write(tables.array());
        out.write(strips.toByteArray());
        set(out, page, BaselineTIFFTagSet.TAG_IMAGE_LENGTH, cube.height());
        set(out, page, BaselineTIFFTagSet.TAG_STRIP_OFFSETS, rows.size(), start);
        set(
            out,
            page,
            BaselineTIFFTagSet.TAG_STRIP_BYTE_COUNTS,
            rows.size(),
            start + tables.capacity() / 2);
        seek(out, page, BaselineTIFFTagSet.TAG_COMPRESSION);
        out.writeShort(BaselineTIFFTagSet.COMPRESSION_ZLIB);
        seekLink(out, page);
        page = out.readUnsignedInt();
      }
    } finally {
      deflater.end();
    }
  }

  private static List<byte[]> deflatedRows(Cube plane, ByteOrder order, Deflater deflater) {
    int width = plane.width();
    SampleType type = plane.metadata().encoding().type();
    ByteBuffer raw = ByteBuffer.allocate(width * type.bytes()).order(order);
    byte[] packed = new byte[2 * raw.capacity() + Long.SIZE];
    List<byte[]> rows = new ArrayList<>();
    BlockReader reader = plane.reader();
    Scratch scratch = new Scratch();
    for (Region strip : plane.bounds().tiles(width, ROWS_AT_ONCE)) {
      float[][] block = scratch.planes(1, strip.area());
      reader.read(strip, 0, block);
      for (int at = 0; at < strip.area(); at += width) {
        if (at > 0 && Arrays.equals(block[0], at - width, at, block[0], at, at + width)) {
          rows.add(rows.get(rows.size() - 1));
          continue;
        }
        Samples.fromFloats(type, block[0], at, width, raw.clear());
        deflater.reset();
        deflater.setInput(raw);
        deflater.finish();
        rows.add(Arrays.copyOf(packed, deflater.deflate(packed)));
      }
    }
    return rows;
  }

  /** A file with a blank row for each plane, at the place that says where its first page is. */
  private static FileImageOutputStream firstRows(Cube cube, Path file) throws IOException {
    TiffStack.encode(Cube.constant(cube.width(), 1, cube.metadata(), 0), file, Progress.Task.NONE);
    FileImageOutputStream out = new FileImageOutputStream(file.toFile());
    out.setByteOrder(out.readChar() == 0x4949 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    out.skipBytes(Short.BYTES);
    return out;
  }

  /** Moves to a page's link to the next, and returns that place. */
  private static long seekLink(FileImageOutputStream out, long page) throws IOException {
    out.seek(page);
    out.seek(page + Short.BYTES + (long) out.readUnsignedShort() * ENTRY_BYTES);
    return out.getStreamPosition();
  }

  private static void set(FileImageOutputStream out, long page, int tag, long value)
      throws IOException {
    set(out, page, tag, 1, value);
  }

  /** Rewrites a tag as 32-bit numbers, whatever its type was: one, or the place of several. */
  private static void set(FileImageOutputStream out, long page, int tag, int count, long value)
      throws IOException {
    seek(out, page, tag);
    out.seek(out.getStreamPosition() - Short.BYTES - Integer.BYTES);
    out.writeShort(TIFFTag.TIFF_LONG);
    out.writeInt(count);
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
