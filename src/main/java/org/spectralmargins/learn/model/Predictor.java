package org.spectralmargins.learn.model;

import java.util.Optional;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Tiling;
import org.spectralmargins.spectral.ground.Tissue;

/**
 * A model as an operator from a cube to class probabilities. Thread safe.
 *
 * <p>It is asked at sites, which lie on a grid over the image: the cells of the map or, for a
 * classifier of patches, the places where a patch can be centred.
 */
public interface Predictor {
  /** Refuses an image that does not fit. It reads only a few samples. */
  ModelImage see(Cube image);

  /** The pixels of {@link ModelImage#seen()} around a site that its score depends on. */
  int halo();

  /** The sites, in the tiles that are best computed at once. */
  Tiling sites(ModelImage image);

  /**
   * The probability of each class at each site, lazily. It may be NaN at a site that is not wanted,
   * and is where the image is invalid. It does not depend on the tiles in which it is read.
   */
  Cube scores(ModelImage image, Mask.Test wanted);

  /**
   * Asks a scorer for the sites that it needs, and makes a map of the answers.
   *
   * @param boundary the one to follow closely; none for the published plain method
   */
  Prediction predict(ModelImage image, Tissue tissue, Scorer scorer, Optional<Boundary> boundary);

  /** The image's pixels in the side of one of {@link Prediction#samples()}. */
  double samplePx(ModelImage image);

  /** Where the probability of a class, given by its place, crosses a threshold. */
  record Boundary(int label, double threshold) {}

  /** Computes {@link #scores} for one image, here or on other machines, and keeps them. */
  @FunctionalInterface
  interface Scorer {
    /** The scores of these sites and of all that were asked for before. */
    Cube score(Mask wanted, String task);

    /** A copy that is cheap to read again. */
    default Cube keep(Cube costly, String task) {
      return costly;
    }
  }
}
