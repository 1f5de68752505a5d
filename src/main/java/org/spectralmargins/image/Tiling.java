package org.spectralmargins.image;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** An image's bounds, cut into tiles of one size. Those at the far edges may be smaller. */
public record Tiling(Region bounds, int tileWidth, int tileHeight) {
  /** Gives NaN everywhere. */
  public static final BlockReader BLANK =
      (region, first, planes) ->
          Arrays.stream(planes).forEach(plane -> Arrays.fill(plane, 0, region.area(), Float.NaN));

  public List<Region> tiles() {
    return bounds.tiles(tileWidth, tileHeight);
  }

  public Region tileAt(int x, int y) {
    return new Region(x - x % tileWidth, y - y % tileHeight, tileWidth, tileHeight)
        .intersect(bounds);
  }

  /** The whole tiles that hold a part of a region within the bounds. */
  public List<Region> tilesIn(Region region) {
    List<Region> tiles = new ArrayList<>();
    for (int y = region.y() / tileHeight * tileHeight; y < region.bottom(); y += tileHeight) {
      for (int x = region.x() / tileWidth * tileWidth; x < region.right(); x += tileWidth) {
        tiles.add(tileAt(x, y));
      }
    }
    return tiles;
  }

  /**
   * The cube that the tiles make up.
   *
   * @param sources makes, for each thread, what gives a tile's reader. Like a {@link Tile}, that
   *     fills just its own part of a region.
   */
  public Cube cube(Metadata metadata, Supplier<Function<Region, BlockReader>> sources) {
    return new Cube(
        bounds.width(),
        bounds.height(),
        metadata,
        Cube.Access.BY_PIXEL,
        () -> {
          Function<Region, BlockReader> source = sources.get();
          return (region, first, planes) ->
              tilesIn(region).forEach(tile -> source.apply(tile).read(region, first, planes));
        });
  }
}
