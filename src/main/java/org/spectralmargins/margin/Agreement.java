package org.spectralmargins.margin;

import org.spectralmargins.image.DistanceTransform;
import org.spectralmargins.image.Mask;

/**
 * How well two masks agree. Distances are in cells, between their centres, and NaN if a mask is
 * empty.
 *
 * @param hausdorff the farthest that a cell on either outline lies from the other outline
 * @param hausdorff95 the larger of the two outlines' 95th percentiles of that distance
 * @param hausdorffRegion the farthest that a cell of either mask lies from the other mask
 */
public record Agreement(
    double jaccard, double hausdorff, double hausdorff95, double hausdorffRegion) {
  public static Agreement of(Mask a, Mask b) {
    double jaccard = (double) a.and(b).count() / a.or(b).count();
    if (a.isEmpty() || b.isEmpty()) {
      return new Agreement(jaccard, Double.NaN, Double.NaN, Double.NaN);
    }
    Mask outlineA = a.rim();
    Mask outlineB = b.rim();
    Agreement forth = oneWay(jaccard, outlineA, a.minus(b), outlineB);
    Agreement back = oneWay(jaccard, outlineB, b.minus(a), outlineA);
    return new Agreement(
        jaccard,
        Math.max(forth.hausdorff, back.hausdorff),
        Math.max(forth.hausdorff95, back.hausdorff95),
        Math.max(forth.hausdorffRegion, back.hausdorffRegion));
  }

  /** From outside a mask, its nearest cell is on its outline, so one transform serves both. */
  private static Agreement oneWay(double jaccard, Mask outline, Mask excess, Mask otherOutline) {
    float[] squared = DistanceTransform.squared(otherOutline);
    double[] along =
        outline.cells().mapToDouble(cell -> Math.sqrt(squared[cell])).sorted().toArray();
    double rank = 0.95 * (along.length - 1);
    double percentile =
        along[(int) rank] + rank % 1 * (along[(int) Math.ceil(rank)] - along[(int) rank]);
    double region = Math.sqrt(excess.cells().mapToDouble(cell -> squared[cell]).max().orElse(0));
    return new Agreement(jaccard, along[along.length - 1], percentile, region);
  }
}
