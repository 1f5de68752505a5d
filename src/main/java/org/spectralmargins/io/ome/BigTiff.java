package org.spectralmargins.io.ome;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** A little-endian BigTIFF that is being written. Any thread may append data. */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here is a whole array.
final class BigTiff implements AutoCloseable {
  private static final int HEADER_BYTES = 16;
  private static final int ENTRY_BYTES = 20;

  private final FileChannel file;
  private final AtomicLong end = new AtomicLong(HEADER_BYTES);

  /** Where the link to the next page goes. */
  private long link = HEADER_BYTES - Long.BYTES;

  /** The value of one tag, with TIFF's number for its type. */
  record Value(int type, int count, byte[] bytes) {
    static Value text(String text) {
      byte[] bytes = (text + "\0").getBytes(UTF_8);
      return new Value(2, bytes.length, bytes);
    }

    static Value shorts(int value, int times) {
      ByteBuffer bytes = buffer(Short.BYTES * times);
      IntStream.range(0, times).forEach(i -> bytes.putShort((short) value));
      return new Value(3, times, bytes.array());
    }

    static Value number(int value) {
      return new Value(4, 1, buffer(Integer.BYTES).putInt(value).array());
    }

    static Value offsets(long... values) {
      ByteBuffer bytes = buffer(Long.BYTES * values.length);
      bytes.asLongBuffer().put(values);
      return new Value(16, values.length, bytes.array());
    }
  }

  BigTiff(Path path) throws IOException {
    file =
        FileChannel.open(
            path, StandardOpenOption.CREATE_NEW, StandardOpenOption.READ, StandardOpenOption.WRITE);
    write(new byte[] {'I', 'I', 43, 0, 8, 0, 0, 0}, 0);
  }

  static ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Returns where the bytes start, which TIFF wants to be even. */
  long append(byte[] bytes) throws IOException {
    long start = end.getAndAdd(bytes.length + bytes.length % 2L);
    write(bytes, start);
    return start;
  }

  byte[] read(long start, int length) throws IOException {
    ByteBuffer bytes = buffer(length);
    while (bytes.hasRemaining()) {
      if (file.read(bytes, start + bytes.position()) < 0) {
        throw new EOFException();
      }
    }
    return bytes.array();
  }

  /** Appends a directory that no page links to, and returns where it starts. */
  long appendDirectory(Map<Integer, Value> tags) throws IOException {
    ByteBuffer directory = buffer(2 * Long.BYTES + ENTRY_BYTES * tags.size()).putLong(tags.size());
    for (Map.Entry<Integer, Value> tag : new TreeMap<>(tags).entrySet()) {
      Value value = tag.getValue();
      directory
          .putShort(tag.getKey().shortValue())
          .putShort((short) value.type())
          .putLong(value.count());
      if (value.bytes().length <= Long.BYTES) {
        directory.put(Arrays.copyOf(value.bytes(), Long.BYTES));
      } else {
        directory.putLong(append(value.bytes()));
      }
    }
    return append(directory.array());
  }

  void appendPage(Map<Integer, Value> tags) throws IOException {
    long start = appendDirectory(tags);
    write(buffer(Long.BYTES).putLong(start).array(), link);
    link = start + Long.BYTES + (long) ENTRY_BYTES * tags.size();
  }

  private void write(byte[] bytes, long start) throws IOException {
    for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
      file.write(rest, start + rest.position());
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
