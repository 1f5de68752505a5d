package org.spectralmargins.image;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the most recently used tiles of a cube that is costly to compute. */
public final class TileCache {
  private final Cube source;
  private final int tileWidth;
  private final int tileHeight;
  private final Map<Region, Tile> tiles = new LinkedHashMap<>(16, 0.75f, true);
  private final long capacity;

  private TileCache(Cube source, int tileWidth, int tileHeight) {
    this.source = source;
    this.tileWidth = tileWidth;
    this.tileHeight = tileHeight;
    long tileBytes = (long) Float.BYTES * tileWidth * tileHeight * source.channelCount();
    this.capacity = Math.max(4, budgetBytes() / tileBytes);
  }

  public static long budgetBytes() {
    return Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 8);
  }

  /** The same cube, cached in at most 256 MB or an eighth of the heap. */
  public static Cube of(Cube source, int tileWidth, int tileHeight) {
    TileCache cache = new TileCache(source, tileWidth, tileHeight);
    return new Cube(
        source.width(), source.height(), source.metadata(), Cube.Access.BY_PIXEL, cache::reader);
  }

  private BlockReader reader() {
    BlockReader reader = source.reader();
    return (region, first, planes) -> {
      for (int y = region.y() / tileHeight * tileHeight; y < region.bottom(); y += tileHeight) {
        for (int x = region.x() / tileWidth * tileWidth; x < region.right(); x += tileWidth) {
          Region bounds = new Region(x, y, tileWidth, tileHeight).intersect(source.bounds());
          float[][] samples = tile(bounds).samples(reader);
          for (int i = 0; i < planes.length; i++) {
            bounds.copy(samples[first + i], region, planes[i]);
          }
        }
      }
    };
  }

  private synchronized Tile tile(Region bounds) {
    Tile tile = tiles.computeIfAbsent(bounds, Tile::new);
    if (tiles.size() > capacity) {
      tiles.remove(tiles.keySet().iterator().next());
    }
    return tile;
  }

  /** Computed under its own lock, so that threads wait only for the tile that they need. */
  private final class Tile {
    private final Region bounds;
    private float @Nullable [][] samples;

    Tile(Region bounds) {
      this.bounds = bounds;
    }

    synchronized float[][] samples(BlockReader reader) {
      if (samples == null) {
        float[][] planes = new float[source.channelCount()][bounds.area()];
        reader.read(bounds, 0, planes);
        samples = planes;
      }
      return samples;
    }
  }
}
