package org.spectralmargins.image;

import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.util.function.Supplier;

/** An image that is turned, mirrored, zoomed or shifted, with NaN where nothing of it arrives. */
public final class Movement {
  private static final int TILE = 128;

  private Movement() {}

  /**
   * Each new pixel is a bilinear mean of old ones, so it never leaves their range.
   *
   * @param back takes the centre of a new pixel to its old place, where centres are whole numbers
   */
  public static Cube of(Cube image, AffineTransform back) {
    Supplier<BlockReader> readers =
        () -> {
          BlockReader source = image.reader();
          Scratch scratch = new Scratch();
          return (region, first, planes) -> {
            for (Region tile : region.tiles(TILE, TILE)) {
              Rectangle box =
                  back.createTransformedShape(
                          new Rectangle(tile.x(), tile.y(), tile.width(), tile.height()))
                      .getBounds();
              Region needed =
                  new Region(box.x, box.y, box.width, box.height).grow(1).intersect(image.bounds());
              Tile old = new Tile(needed, scratch.planes(planes.length, needed.area()));
              if (needed.area() > 0) {
                source.read(needed, first, old.planes());
              }
              resample(old, back, tile, new Tile(region, planes));
            }
          };
        };
    return new Cube(image.width(), image.height(), image.metadata(), image.access(), readers);
  }

  private static void resample(Tile old, AffineTransform back, Region part, Tile moved) {
    Region from = old.bounds();
    double[] place = new double[2];
    for (int i = 0; i < part.area(); i++) {
      place[0] = part.column(i);
      place[1] = part.row(i);
      back.transform(place, 0, place, 0, 1);
      double x = within(place[0] - from.x(), from.width());
      double y = within(place[1] - from.y(), from.height());
      float right = (float) (x % 1);
      float down = (float) (y % 1);
      int top = ((int) y) * from.width() + (int) x;
      int low = top + (down > 0 ? from.width() : 0);
      int next = right > 0 ? 1 : 0;
      int target = moved.bounds().index(part.column(i), part.row(i));
      for (int c = 0; c < moved.planes().length; c++) {
        float[] v = old.planes()[c];
        moved.planes()[c][target] =
            Double.isNaN(x + y)
                ? Float.NaN
                : (1 - down) * (v[top] + right * (v[top + next] - v[top]))
                    + down * (v[low] + right * (v[low + next] - v[low]));
      }
    }
  }

  /** Rounded, so that a right angle mixes no pixels. NaN beyond the outermost ones. */
  private static double within(double position, int size) {
    return size > 0 && position >= -0.5 && position <= size - 0.5
        ? Math.max(0, Math.min(size - 1, Math.rint(4096 * position) / 4096))
        : Double.NaN;
  }
}
