package org.spectralmargins.io.raw;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;

/** Part of a file mapped into memory, of any length. It holds no open handle. Thread safe. */
final class MappedFile {
  /** Windows overlap by this much, so that a run of up to this many bytes lies within one. */
  static final int MAX_RUN = (1 << 30) - 8;

  private final ByteBuffer[] windows;
  private final ShortBuffer[] shortWindows;

  MappedFile(Path file, long offset, long length, ByteOrder order) throws IOException {
    windows = new ByteBuffer[Math.toIntExact((length + MAX_RUN - 1) / MAX_RUN)];
    try (FileChannel channel = FileChannel.open(file)) {
      for (int i = 0; i < windows.length; i++) {
        long start = (long) i * MAX_RUN;
        long size = Math.min(length - start, 2L * MAX_RUN);
        windows[i] = channel.map(FileChannel.MapMode.READ_ONLY, offset + start, size).order(order);
      }
    }
    shortWindows =
        Arrays.stream(windows).map(ByteBuffer::asShortBuffer).toArray(ShortBuffer[]::new);
  }

  /** A buffer that starts at a position. */
  ByteBuffer from(long position) {
    ByteBuffer window = windows[(int) (position / MAX_RUN)];
    int start = (int) (position % MAX_RUN);
    return window.slice(start, window.limit() - start).order(window.order());
  }

  /**
   * Copies consecutive shorts. At even positions it makes no buffer, which would cost a tenth more.
   */
  void getShorts(long position, short[] out, int at, int count) {
    if (position % Short.BYTES == 0) {
      shortWindows[(int) (position / MAX_RUN)].get(
          (int) (position % MAX_RUN) / Short.BYTES, out, at, count);
    } else {
      from(position).asShortBuffer().get(out, at, count);
    }
  }
}
