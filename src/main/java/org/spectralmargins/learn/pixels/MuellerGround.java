package org.spectralmargins.learn.pixels;

import java.util.Arrays;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.learn.model.Ground;
import org.spectralmargins.polarimetry.Symptoms;
import org.spectralmargins.spectral.ground.Tissue;

/**
 * The ground of a Mueller image, whose appearance is m00 relative to the specimen's median. It has
 * no glass: the specimen is told from its holder by that alone.
 *
 * @param dimmest the relative m00 below which nothing is classified
 * @param isCoarse whether a cell is the mean of several pixels
 */
public record MuellerGround(double dimmest, boolean isCoarse) implements Ground {
  /** A pixel with less of the specimen's median m00 is dim, unless labels say otherwise. */
  static final double DIM = 0.6;

  /** A model classifies down to this share of the dimmest pixels that it has learned from. */
  private static final double DIM_ALLOWANCE = 0.8;

  /** A few labelled pixels always stray into a shadow. */
  private static final double STRAY_SHARE = 0.005;

  /** As a share of the image's side. A wider dim zone is a shadow, and not a blurred edge. */
  private static final double MOST_FRINGE = 0.01;

  /** The relative m00 that the picture shows as white. */
  private static final double WHITE = 1.6;

  /** The limit for a model that has learned from pixels of this relative m00. */
  public static double dimmestFor(float[] learned) {
    float[] sorted = learned.clone();
    Arrays.sort(sorted);
    return sorted.length == 0
        ? DIM
        : Math.min(DIM, DIM_ALLOWANCE * sorted[(int) (STRAY_SHARE * sorted.length)]);
  }

  /**
   * The holder is what is very dark and reaches the border. Whatever else is dimmer than the model
   * has seen, such as the os, a shadow or a pool of blood, is tissue of which nothing is known.
   */
  @Override
  public Tissue tissue(Cube cells) {

    double holder = Math.min(Symptoms.HOLDER, dimmest);
    Mask dark = Mask.where(cells, (m00, cell) -> m00[0][cell] < holder);
    Mask invalid = Mask.where(cells, (m00, cell) -> Float.isNaN(m00[0][cell]));
    Mask bright = Mask.where(cells, (m00, cell) -> m00[0][cell] >= dimmest);
    // Even a sharp edge leaves a ring of dim cells, which hold less specimen than holder.
    Mask lit = (isCoarse ? dark.dilated().minus(bright).minus(invalid) : dark).inverse();
    // Dead pixels on the holder hide no tissue.
    Mask specks = invalid.minus(lit.piecesOfAtLeast(Tissue.LEAST_CELLS));
    Mask present = lit.minus(specks).withoutHoles();
    Mask dim = lit.minus(bright).minus(invalid);
    Mask fringe = fringe(lit.inverse(), dim);
    return Tissue.plain(present, present.minus(bright).or(present.and(fringe)));
  }

  /**
   * At a blurred edge tissue and holder mix, and the brighter half of that blur passes for a
   * lesion. It is taken to be as wide as the dimmer half. A sharp edge has neither.
   */
  private static Mask fringe(Mask dark, Mask dim) {
    Mask rim = dark.dilated().and(dim);
    Mask dimmerHalf = dim.piecesTouching(rim);
    double widthCells = (double) dimmerHalf.count() / Math.max(1, rim.count());
    double most = MOST_FRINGE * Math.max(dark.width(), dark.height());
    return dimmerHalf.isEmpty()
        ? dimmerHalf
        : dimmerHalf.grown((int) Math.ceil(Math.min(widthCells, most)));
  }

  @Override
  public Cube picture(Cube cells) {
    Metadata rgb = cells.metadata().deriveRgb().withName(cells.metadata().stem() + " intensity");
    return cells
        .select(0, 0, 0)
        .map(
            rgb,
            (channel, samples, count) -> {
              for (int i = 0; i < count; i++) {
                samples[i] = (float) Math.round(255 * Math.min(1, samples[i] / WHITE));
              }
            });
  }
}
