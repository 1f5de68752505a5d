package org.spectralmargins.learn.model;

import java.util.stream.IntStream;
import org.spectralmargins.image.CellMeans;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;

/**
 * An image as a model sees it, in training and in use alike. Its cubes are lazy.
 *
 * @param seen the features, which are NaN where a pixel is invalid, and then the channels by which
 *     the ground is judged. One cube holds both, so that the image is read once for them.
 * @param stepPx the image's pixels in the side of one that is seen
 * @param finestCellSide the pixels that are seen in the side of the model's own cells
 */
public record ModelImage(
    Cube seen, int featureCount, double stepPx, int finestCellSide, Ground ground) {
  /** The geometry holds a few bits for each cell of a map. This limit bounds their memory. */
  private static final long MOST_CELLS = 1L << 27;

  public Cube features() {
    return seen.select(IntStream.range(0, featureCount).toArray());
  }

  /** The channels by which the ground is judged, at the size that is seen. */
  public Cube looks() {
    return seen.select(IntStream.range(featureCount, seen.channelCount()).toArray());
  }

  /** The same on the cells of the map. */
  public Cube appearance() {
    return CellMeans.of(looks(), cellSide());
  }

  /** The model's own cells in the side of one of the map's: 1, unless the image is huge. */
  public int coarsening() {
    int factor = 1;
    while (seen.pixelCount() / Math.pow((double) factor * finestCellSide, 2) > MOST_CELLS) {
      factor *= 2;
    }
    return factor;
  }

  /** The pixels that are seen in the side of a cell of the map. */
  public int cellSide() {
    return finestCellSide * coarsening();
  }

  /** The image's pixels in the side of a cell of the map. */
  public double cellPx() {
    return stepPx * cellSide();
  }

  /** The same for one of the model's own cells. */
  public double finestCellPx() {
    return stepPx * finestCellSide;
  }

  public Region cells() {
    return Resize.grid(seen.width(), seen.height(), cellSide());
  }

  /** The same, read from a stored copy. */
  public ModelImage withSeen(Cube copy) {
    return new ModelImage(copy, featureCount, stepPx, finestCellSide, ground);
  }
}
