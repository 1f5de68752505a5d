package org.spectralmargins.image;

import java.util.function.Supplier;

/** A small copy of a large image, for the eye. It reads only a share of the pixels. */
public final class Overview {
  private Overview() {}

  /** The readers of a cube that is stored at coarser resolutions too. */
  public interface Pyramid extends Supplier<BlockReader> {
    /** The coarsest stored copy that is at least so wide. */
    Cube atLeast(int width);
  }

  /** One pixel from the middle of each square of {@code step} pixels. */
  public static Cube of(Cube cube, int step) {
    if (step == 1) {
      return cube;
    }
    int width = Math.max(1, cube.width() / step);
    int height = Math.max(1, cube.height() / step);
    Cube source = cube.readers() instanceof Pyramid pyramid ? pyramid.atLeast(width) : cube;
    double spread = (double) cube.width() / source.width() / step;
    double within =
        Math.max(
            spread, Math.max((double) width / source.width(), (double) height / source.height()));
    Metadata metadata = cube.metadata();
    return Resize.nearest(source, within, width, height)
        .withMetadata(metadata.withPixelSizeUm(metadata.pixelSizeUm() * step));
  }
}
