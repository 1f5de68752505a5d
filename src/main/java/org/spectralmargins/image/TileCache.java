package org.spectralmargins.image;

import java.lang.ref.Cleaner;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Keeps the most recently used tiles of something that is costly to compute or decode. All caches
 * share one budget, and the tiles of one go when it is no longer in use. Thread safe.
 */
public final class TileCache<T> {
  /** A quarter of the heap, and at most 1 GB. */
  public static final long BUDGET_BYTES = Math.min(1L << 30, Runtime.getRuntime().maxMemory() / 4);

  private static final Cleaner CLEANER = Cleaner.create();
  private static final Map<Key, Once<?>> TILES = new LinkedHashMap<>(16, 0.75f, true);
  private static long heldBytes;

  private final Object owner = new Object();

  private record Key(Object owner, Object tile, long bytes) {}

  public TileCache() {
    Object token = owner;
    CLEANER.register(this, () -> forget(token));
  }

  /** The same cube, cached for as long as it is in use. */
  public static Cube of(Cube source, int tileWidth, int tileHeight) {
    TileCache<Tile> cache = new TileCache<>();
    int channels = source.channelCount();
    return new Tiling(source.bounds(), tileWidth, tileHeight)
        .cube(
            source.metadata(),
            () -> {
              BlockReader reader = source.reader();
              return tile ->
                  cache.get(
                      tile,
                      (long) Float.BYTES * tile.area() * channels,
                      () -> Tile.read(reader, tile, channels));
            });
  }

  /** A tile by any key. Threads wait only for the tile that they need. */
  @SuppressWarnings("unchecked")
  public T get(Object tile, long bytes, Supplier<T> computation) {
    return ((Once<T>) slot(new Key(owner, tile, bytes))).get(computation);
  }

  private static synchronized Once<?> slot(Key key) {
    heldBytes += TILES.containsKey(key) ? 0 : key.bytes;
    Once<?> slot = TILES.computeIfAbsent(key, absent -> new Once<>());
    for (Iterator<Key> oldest = TILES.keySet().iterator();
        heldBytes > BUDGET_BYTES && TILES.size() > 1;
        oldest.remove()) {
      heldBytes -= oldest.next().bytes;
    }
    return slot;
  }

  private static synchronized void forget(Object owner) {
    for (Iterator<Key> keys = TILES.keySet().iterator(); keys.hasNext(); ) {
      Key key = keys.next();
      if (key.owner.equals(owner)) {
        heldBytes -= key.bytes;
        keys.remove();
      }
    }
  }
}
