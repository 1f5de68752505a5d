package org.spectralmargins.learn.patches;

import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Resize;
import org.spectralmargins.learn.model.ModelImage;
import org.spectralmargins.spectral.ground.Tissue;

/**
 * The published plain grid of patches over a map.
 *
 * @param side the cells in the side of a patch
 */
public record PatchGrid(Tissue tissue, int side) {
  public static PatchGrid over(ModelImage image, Tissue tissue) {
    return new PatchGrid(tissue, Math.max(1, Tissue.CELLS_PER_PATCH / image.coarsening()));
  }

  public int columns() {
    return Resize.length(tissue.present().width(), side);
  }

  public int rows() {
    return Resize.length(tissue.present().height(), side);
  }

  /** The patches that hold any tissue that can be classified. */
  public Mask occupied() {
    return Mask.painted(
        columns(),
        rows(),
        out ->
            tissue
                .known()
                .forEachRun(
                    (y, from, to) -> out.fill(y / side, from / side, Resize.length(to, side))));
  }

  /** Gives every cell the scores of its patch, unless nothing is known of the cell. */
  public Cube spread(Cube patches) {
    Mask unknown = tissue.unknown();
    return Resize.nearest(patches, side, unknown.width(), unknown.height()).without(unknown);
  }
}
