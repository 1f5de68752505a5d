package org.spectralmargins.io.raw;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageInputStreamImpl;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.Handles;
import org.spectralmargins.io.Stamp;
import org.spectralmargins.io.TemporaryFolder;

/**
 * The bytes of a file, at any position and from any thread. It keeps no file of the user's open.
 */
public final class StoredFile {
  private static final int STREAM_BUFFER_BYTES = 1 << 14;

  private final Path name;
  private final long size;
  private final Handles.Opener<FileChannel> opener;
  private final @Nullable FileChannel temporary;

  private StoredFile(Path name, long size, @Nullable FileChannel temporary) {
    Stamp stamp = Stamp.of(name);
    this.name = name;
    this.size = size;
    this.opener = () -> FileChannel.open(stamp.requireUnchanged());
    this.temporary = temporary;
  }

  public static StoredFile of(Path file) throws IOException {
    StoredFile stored = new StoredFile(file, Files.size(file), null);
    return Handles.use(stored.opener, readable -> stored);
  }

  /**
   * Up to so many bytes of what was packed in a file. The system deletes the copy when it is
   * unused.
   */
  public static StoredFile unpacked(Path name, InputStream content, long mostBytes)
      throws IOException {
    FileChannel copy = TemporaryFolder.namelessFile();
    return new StoredFile(
        name, copy.transferFrom(Channels.newChannel(content), 0, mostBytes), copy);
  }

  public Path name() {
    return name;
  }

  public long size() {
    return size;
  }

  /** Puts some runs of bytes, which start {@code step} apart, one after another into a buffer. */
  void read(long start, long step, int runs, int length, ByteBuffer into) throws IOException {
    Handles.Work<FileChannel, ByteBuffer> work =
        channel -> {
          for (int run = 0; run < runs; run++) {
            into.limit((run + 1) * length).position(run * length);
            while (into.hasRemaining()) {
              if (channel.read(into, start + run * step + length - into.remaining()) < 0) {
                throw new EOFException();
              }
            }
          }
          return into.position(0);
        };
    if (temporary == null) {
      Handles.use(opener, work);
    } else {
      work.with(temporary);
    }
  }

  /** For a library that reads a channel. For one thread. */
  public SeekableByteChannel channel() {
    return new SeekableByteChannel() {
      private long position;

      @Override
      public int read(ByteBuffer into) throws IOException {
        int length = (int) Math.min(into.remaining(), size - position);
        if (length <= 0) {
          return -1;
        }
        StoredFile.this.read(position, 0, 1, length, into.slice());
        into.position(into.position() + length);
        position += length;
        return length;
      }

      @Override
      public long position() {
        return position;
      }

      @Override
      public SeekableByteChannel position(long next) {
        position = next;
        return this;
      }

      @Override
      public long size() {
        return size;
      }

      @Override
      public int write(ByteBuffer from) {
        throw new NonWritableChannelException();
      }

      @Override
      public SeekableByteChannel truncate(long length) {
        throw new NonWritableChannelException();
      }

      @Override
      public boolean isOpen() {
        return true;
      }

      @Override
      public void close() {}
    };
  }

  /**
   * For a decoder of ImageIO's. For one thread.
   *
   * @param isStrict whether a read past the end fails unchecked, which no lenient parser catches
   */
  public ImageInputStream stream(boolean isStrict) {
    return new ImageInputStreamImpl() {
      private final ByteBuffer buffer = ByteBuffer.allocate(STREAM_BUFFER_BYTES).limit(0);
      private final byte[] one = new byte[1];
      private long start;

      @Override
      public int read() throws IOException {
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
      }

      @Override
      public int read(byte[] bytes, int at, int length) throws IOException {
        bitOffset = 0;
        int count = (int) Math.min(length, size - streamPos);
        if (count < length && isStrict) {
          throw new BadInputException(name + " is shorter than its header says.");
        }
        for (int done = 0; done < count; ) {
          if (streamPos < start || streamPos >= start + buffer.limit()) {
            start = streamPos;
            StoredFile.this.read(
                start, 0, 1, (int) Math.min(buffer.capacity(), size - start), buffer);
          }
          int part = (int) Math.min(count - done, start + buffer.limit() - streamPos);
          buffer.get((int) (streamPos - start), bytes, at + done, part);
          streamPos += part;
          done += part;
        }
        return count <= 0 && length > 0 ? -1 : Math.max(0, count);
      }

      @Override
      public long length() {
        return isStrict ? -1 : size;
      }
    };
  }
}
