package org.spectralmargins.learn.model;

import java.util.Objects;
import java.util.stream.Stream;

/**
 * What the card of a pixel model adds. The features' names are the channels of its {@link
 * ModelInput}, and their scaling is stored with the classifier.
 *
 * @param illuminationNm the wavelengths of the Mueller matrices that it reads; none if not stated
 * @param dimmest the m00, relative to the specimen's median, below which it classifies nothing
 * @param learned the training pixels of each class
 * @param invalid the pixels that were drawn for training, but had no valid value
 */
public record PixelCard(
    FeatureSet features, double[] illuminationNm, double dimmest, int[] learned, int invalid) {

  boolean isComplete(int classes) {
    return Stream.of(features, illuminationNm, learned).allMatch(Objects::nonNull)
        && learned.length == classes;
  }
}
