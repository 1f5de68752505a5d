package org.spectralmargins.learn.model;

import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.CellMeans;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.Spans;

/**
 * An image as a model sees it, in training and in use alike. Its cubes are lazy.
 *
 * @param seen the features, which are NaN where a pixel is invalid, and then the channels by which
 *     the ground is judged. One cube holds both, so that the image is read once for them.
 * @param stepPx the image's pixels in the side of one that is seen
 * @param finestCellSide the pixels that are seen in the side of the model's own cells
 * @param glass the features of blank glass; none if the image has no such thing
 */
public record ModelImage(
    Cube seen, int featureCount, double stepPx, int finestCellSide, Ground ground, double[] glass) {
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
    return new ModelImage(copy, featureCount, stepPx, finestCellSide, ground, glass);
  }

  /** With what a model knows of its tissue's colours. */
  public ModelImage knowing(@Nullable Familiarity familiarity) {
    Ground known =
        familiarity != null && ground instanceof Ground.Stained slide
            ? new Ground.Stained(slide.bands(), familiarity.hues())
            : ground;
    return new ModelImage(seen, featureCount, stepPx, finestCellSide, known, glass);
  }

  /** With a mean taken off each feature. */
  public ModelImage centred(double[] means) {
    Cube less =
        seen.map(
            seen.metadata(),
            (channel, samples, count) -> {
              float mean = channel < means.length ? (float) means[channel] : 0;
              for (int i = 0; i < count; i++) {
                samples[i] -= mean;
              }
            });
    double[] onGlass =
        IntStream.range(0, glass.length).mapToDouble(c -> glass[c] - means[c]).toArray();
    return new ModelImage(less, featureCount, stepPx, finestCellSide, ground, onGlass);
  }

  /**
   * With glass in some cells of the map, so that a mark misleads the model about nothing near it.
   */
  public ModelImage wiped(Mask marks) {
    int side = cellSide();
    Supplier<BlockReader> readers =
        () -> {
          BlockReader reader = seen.reader();
          return (region, first, planes) -> {
            reader.read(region, first, planes);
            Spans wipe =
                (row, from, to) -> {
                  Region part = new Region(from, row, to - from, 1).scaled(side).intersect(region);
                  for (int c = 0; c < Math.min(planes.length, glass.length - first); c++) {
                    for (int y = part.y(); y < part.bottom(); y++) {
                      int start = region.index(part.x(), y);
                      Arrays.fill(planes[c], start, start + part.width(), (float) glass[first + c]);
                    }
                  }
                };
            marks.forEachRun(region.inSquaresOf(side), wipe);
          };
        };
    return withSeen(seen.withReaders(readers));
  }
}
