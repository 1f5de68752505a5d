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
    Map<List<Number>, Cube> kept = new ConcurrentHashMap<>();
    return cube.withReaders(
        () -> {
          BlockReader source = cube.reader();
          return new BlockReader() {
            @Override
            public void read(Region region, int first, float[][] planes) {
              source.read(region, first, planes);
            }

            @Override
            public Optional<BlockReader> binned(int side, float ceiling) {
              return Optional.of(
                  kept.computeIfAbsent(
                          List.of(side, ceiling),
                          absent -> TileCache.of(of(cube, side, ceiling), KEPT_COLUMNS, KEPT_ROWS))
                      .reader());
            }
          };
        });
  }
}
