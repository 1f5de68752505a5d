package org.spectralmargins.io.ome;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.spectralmargins.image.TileCache;
import org.spectralmargins.io.ome.BioFormats.Handle;

/**
 * Lends readers, which serve one thread at a time. Only the last few stay open, so that a dataset
 * of thousands of slides does not use up the system's file handles.
 */
final class OpenReaders {
  private static final int MOST_IDLE = 4 + Runtime.getRuntime().availableProcessors();
  private static final List<Idle> IDLE = new ArrayList<>();

  private OpenReaders() {}

  /** One opening of a file. It equals no other, since the file may have changed in between. */
  static final class Source {
    final Path file;
    final TileCache<byte[]> tiles = new TileCache<>();

    Source(Path file) {
      this.file = file;
    }
  }

  private record Idle(Source source, Handle reader) {}

  static Handle borrow(Source source) throws IOException {
    synchronized (IDLE) {
      for (int i = IDLE.size() - 1; i >= 0; i--) {
        if (IDLE.get(i).source().equals(source)) {
          return IDLE.remove(i).reader();
        }
      }
    }
    return BioFormats.open(source.file);
  }

  static void giveBack(Source source, Handle reader) throws IOException {
    synchronized (IDLE) {
      IDLE.add(new Idle(source, reader));
      if (IDLE.size() > MOST_IDLE) {
        IDLE.remove(0).reader().call("close");
      }
    }
  }
}
