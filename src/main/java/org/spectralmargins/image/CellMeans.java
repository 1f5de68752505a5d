package org.spectralmargins.image;

/** The mean of each square of pixels, skipping NaN; NaN where most of the square is. */
public final class CellMeans {
  private static final int STRIP_PIXELS = 1 << 16;

  private CellMeans() {}

  /** One pixel for each square of {@code side} pixels. */
  public static Cube of(Cube cube, int side) {
    return of(cube, side, 0.5);
  }

  /** The same, with a mean wherever any pixel has a value. */
  public static Cube ofAny(Cube cube, int side) {
    return of(cube, side, 0);
  }

  private static Cube of(Cube cube, int side, double leastValid) {
    Region grid = Resize.grid(cube.width(), cube.height(), side);
    Metadata metadata = cube.metadata();
    return side == 1
        ? cube
        : new Cube(
            grid.width(),
            grid.height(),
            metadata.withPixelSizeUm(metadata.pixelSizeUm() * side),
            Cube.Access.BY_PIXEL,
            () -> reader(cube, side, leastValid));
  }

  private static BlockReader reader(Cube cube, int side, double leastValid) {
    BlockReader source = cube.reader();
    Scratch scratch = new Scratch();
    return (region, first, planes) -> {
      for (Region cells : region.strips(Math.max(1, STRIP_PIXELS / side / side))) {
        Region pixels = cells.scaled(side).intersect(cube.bounds());
        float[][] samples = scratch.planes(planes.length, pixels.area());
        source.read(pixels, first, samples);
        for (int c = 0; c < planes.length; c++) {
          for (int y = cells.y(); y < cells.bottom(); y++) {
            for (int x = cells.x(); x < cells.right(); x++) {
              planes[c][region.index(x, y)] =
                  mean(samples[c], pixels, x * side, y * side, side, leastValid);
            }
          }
        }
      }
    };
  }

  private static float mean(
      float[] samples, Region pixels, int left, int top, int side, double leastValid) {
    int width = Math.min(side, pixels.right() - left);
    int height = Math.min(side, pixels.bottom() - top);
    float sum = 0;
    int valid = 0;
    for (int y = top; y < top + height; y++) {
      for (int i = pixels.index(left, y), end = i + width; i < end; i++) {
        if (!Float.isNaN(samples[i])) {
          sum += samples[i];
          valid++;
        }
      }
    }
    return valid < leastValid * width * height ? Float.NaN : sum / valid;
  }
}
