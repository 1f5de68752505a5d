package org.spectralmargins.learn.model;

import java.util.Objects;
import java.util.stream.Stream;

/**
 * What the card of a dense network adds. Its features are the card's projection of the bands, less
 * these means.
 *
 * @param absorbance whether the bands are turned into absorbance first
 * @param haloCells how far from a cell the network looks
 * @param tileCells the side of the tiles that it must be run on, besides that rim; 0 for any
 * @param smallestFocusCells for each class, the width from which on it found four in five pasted
 *     foci; 0 if there was none
 */
public record DenseCard(
    boolean absorbance, double[] means, int haloCells, int tileCells, int[] smallestFocusCells) {
  private static final int MOST_HALO_CELLS = 128;

  boolean isComplete(int features, int classes) {
    return Stream.of(means, smallestFocusCells).allMatch(Objects::nonNull)
        && means.length == features
        && smallestFocusCells.length == classes
        && tileCells >= 0
        && tileCells <= MOST_HALO_CELLS
        && tileCells % 4 == 0
        && haloCells > 0
        && haloCells <= MOST_HALO_CELLS;
  }
}
