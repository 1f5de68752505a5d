package org.spectralmargins.learn.pixels;

import java.util.Optional;
import org.spectralmargins.learn.model.FeatureSet;
import org.spectralmargins.learn.pixels.method.PixelMethod;

/**
 * The user's choices for a classifier of pixels.
 *
 * @param features empty for all 16 elements of a Mueller image, and the bands of any other
 * @param wavelengthsNm none for all that the first image has
 * @param mostPixels beyond so many, the labelled pixels are sampled
 */
public record PixelOptions(
    Optional<FeatureSet> features, double[] wavelengthsNm, int mostPixels, int depth) {
  /** A little more than the published study had. */
  public static final int DEFAULT_PIXELS = 250_000;

  public static final PixelOptions DEFAULTS =
      new PixelOptions(
          Optional.empty(), new double[0], DEFAULT_PIXELS, PixelMethod.PUBLISHED_DEPTH);
}
