package org.spectralmargins.io.ome;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Region;

/**
 * The most recently used tiles of all vendor files, as stored, in a quarter of the heap at most.
 */
final class DecodedTiles {
  private static final long BUDGET_BYTES = Math.min(2L << 30, Runtime.getRuntime().maxMemory() / 4);
  private static final Map<Key, Tile> TILES = new LinkedHashMap<>(16, 0.75f, true);
  private static long heldBytes;

  private DecodedTiles() {}

  private record Key(Level level, int plane, Region bounds) {
    long bytes() {
      return (long) bounds.area() * level.samples() * level.type().bytes();
    }
  }

  static byte[] get(Level level, int plane, Region bounds) {
    Key key = new Key(level, plane, bounds);
    return tile(key).bytes(key);
  }

  private static synchronized Tile tile(Key key) {
    heldBytes += TILES.containsKey(key) ? 0 : key.bytes();
    Tile tile = TILES.computeIfAbsent(key, absent -> new Tile());
    for (Iterator<Key> oldest = TILES.keySet().iterator();
        heldBytes > BUDGET_BYTES && TILES.size() > 1;
        oldest.remove()) {
      heldBytes -= oldest.next().bytes();
    }
    return tile;
  }

  /** Decoded under its own lock, so that threads wait only for the tile that they need. */
  private static final class Tile {
    private byte @Nullable [] bytes;

    synchronized byte[] bytes(Key key) {
      if (bytes == null) {
        bytes = key.level().decode(key.plane(), key.bounds());
      }
      return bytes;
    }
  }
}
