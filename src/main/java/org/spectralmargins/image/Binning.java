package org.spectralmargins.image;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The means of a cube's squares of pixels, by the quickest way that its source has. */
public final class Binning {
  private static final int KEPT_ROWS = 16;
  private static final int KEPT_COLUMNS = 512;

  private Binning() {}

  /** A square that holds a sample from {@code ceiling} up is infinite. */
  public static Cube of(Cube cube, int side, float ceiling) {
    Cube marked =
        ceiling == Float.POSITIVE_INFINITY
            ? cube
            : cube.map(
                cube.metadata(),
                (channel, samples, count) -> {
                  for (int i = 0; i < count; i++) {
                    if (samples[i] >= ceiling) {
                      samples[i] = Float.POSITIVE_INFINITY;
                    }
                  }
                });
    Cube plainly = Resize.acrossRows(Resize.downColumns(marked, side), side);
    return plainly.withReaders(
        () -> cube.reader().binned(side, ceiling).orElseGet(plainly::reader));
  }

  /**
   * The same cube, which keeps what it is binned to, as a reference should that many fields share.
   */
  public static Cube remembering(Cube cube) {
    Map<List<Number>, Cube> known = new ConcurrentHashMap<>();
    BlockReader.Binner binner =
        (side, ceiling) ->
            Optional.of(
                known
                    .computeIfAbsent(
                        List.of(side, ceiling), absent -> kept(of(cube, side, ceiling)))
                    .reader());
    return cube.withReaders(() -> BlockReader.binning(cube.reader(), binner));
  }

  /** Channel by channel where it can be, since a picture needs only a few. */
  private static Cube kept(Cube binned) {
    if (binned.access() == Cube.Access.BY_PIXEL) {
      return TileCache.of(binned, KEPT_COLUMNS, KEPT_ROWS);
    }
    TileCache<Tile> cache = new TileCache<>();
    Tiling tiling = new Tiling(binned.bounds(), KEPT_COLUMNS, KEPT_ROWS);
    BlockReader reader =
        (region, first, planes) -> {
          for (Region tile : tiling.tilesIn(region)) {
            for (int i = 0; i < planes.length; i++) {
              int channel = first + i;
              cache
                  .get(
                      List.of(channel, tile),
                      (long) Float.BYTES * tile.area(),
                      () -> new Tile(tile, binned.select(channel).read(tile)))
                  .read(region, 0, new float[][] {planes[i]});
            }
          }
        };
    return binned.withReaders(() -> reader);
  }
}
