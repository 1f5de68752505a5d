package org.spectralmargins.learn.pixels;

import org.spectralmargins.image.Cube;
import org.spectralmargins.spectral.Tissue;

/** An image as a classifier of pixels sees it. Its cubes are lazy, and at the image's own size. */
public sealed interface PixelImage permits BandImage, MuellerImage {
  /** Not finite where the pixel is invalid. */
  Cube features();

  /** The channels by which tissue is told from the rest. */
  Cube appearance();

  /**
   * Where the tissue is.
   *
   * @param cells the {@link #appearance()}, at any size
   * @param dimmest as in {@link PixelCard}
   */
  Tissue tissue(Cube cells, double dimmest);

  /** An 8-bit colour picture of the {@link #appearance()}, at any size. */
  Cube picture(Cube cells);

  /** The pixels in the side of a cell of a map: 1, unless the image is very large. */
  default int cellPx() {
    Cube image = features();
    return (int) Math.ceil(Math.sqrt((double) image.width() * image.height() / (1 << 23)));
  }
}
