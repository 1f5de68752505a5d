package org.spectralmargins.margin.map;

import java.util.List;
import java.util.function.DoublePredicate;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.spectral.Tissue;

/**
 * The probability of the positive class over an image, on the cells of its tissue map.
 *
 * @param patchPx 1 for a classifier of pixels
 * @param cellPx the image's pixels in the side of a cell
 * @param probability one channel, NaN where nothing was classified
 * @param overview a colour picture with one pixel a cell
 * @param patches every patch that was classified, overlapping ones included
 * @param refined whether the boundary was refined. If not, each patch of the grid has one value.
 */
public record ProbabilityMap(
    Extent extent,
    int patchPx,
    double cellPx,
    Cube probability,
    Tissue tissue,
    Cube overview,
    List<Patch> patches,
    boolean refined) {
  private static final int SMOOTHED_GRAIN_CELLS = 3;

  /**
   * A patch by its top left corner, which may lie outside the image.
   *
   * @param predicted the place of its most probable class among the model's
   */
  public record Patch(int x, int y, float probability, int predicted) {}

  /** The map of a classifier of patches. */
  public ProbabilityMap(
      Extent extent,
      int patchPx,
      Cube probability,
      Tissue tissue,
      Cube overview,
      List<Patch> patches,
      boolean refined) {
    this(
        extent,
        patchPx,
        (double) patchPx / Tissue.CELLS_PER_PATCH,
        probability,
        tissue,
        overview,
        patches,
        refined);
  }

  /** The side, in cells, of the smallest square that the map tells apart from its neighbours. */
  public int grainCells() {
    return patchPx > 1 ? Tissue.CELLS_PER_PATCH : refined ? SMOOTHED_GRAIN_CELLS : 1;
  }

  /** The cells whose probability passes a test. */
  public Mask where(DoublePredicate test) {
    float[] values = probability.read(probability.bounds())[0];
    return Mask.of(
        probability.width(),
        probability.height(),
        (x, y) -> test.test(values[y * probability.width() + x]));
  }
}
