package org.spectralmargins.learn.model;

import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Region;

/**
 * What a model makes of one image. Its cubes have the channels of {@link
 * ModelCard#probabilitiesOf}.
 *
 * @param probabilities on the cells of the map, and NaN where nothing was classified
 * @param samples the model's own unsmoothed answers, by which it is scored: one for each pixel,
 *     cell or patch of the plain grid
 * @param patches those that were classified, overlapping ones included, in reading order
 */
public record Prediction(
    Cube probabilities, Cube samples, Supplier<Stream<Patch>> patches, Detail detail) {

  /** A patch by its top left corner, which may lie outside the image. */
  public record Patch(int x, int y, float[] probabilities) {}

  /**
   * How fine the map is.
   *
   * @param patchPx the side of a patch in the image's pixels; 1 for a classifier of pixels
   * @param grainCells for the published plain method, the side of the squares that have one value
   *     each and of which 3 x 3 make the opening; otherwise 0
   * @param speckCells a smaller piece is too small to be told from noise
   * @param smallestFocusPx for each class, the width of the smallest focus that the model can be
   *     expected to find; NaN where that is not known
   */
  public record Detail(int patchPx, int grainCells, int speckCells, double[] smallestFocusPx) {
    public boolean isPlain() {
      return grainCells > 0;
    }
  }

  /** With just the channels of the classes. */
  public Prediction ofFirst(int classes) {
    int[] channels = IntStream.range(0, classes).toArray();
    return new Prediction(
        probabilities.select(channels), samples.select(channels), patches, detail);
  }

  /**
   * The patches of a grid of scores that have a value. It is read a row at a time.
   *
   * @param corner from a column or row of the grid to the image's pixel where its patches start
   */
  public static Stream<Patch> patchesOf(Cube scores, IntUnaryOperator corner) {
    return IntStream.range(0, scores.height())
        .boxed()
        .flatMap(
            y -> {
              float[][] row = scores.read(new Region(0, y, scores.width(), 1));
              return IntStream.range(0, scores.width())
                  .filter(x -> !Float.isNaN(row[0][x]))
                  .mapToObj(
                      x -> new Patch(corner.applyAsInt(x), corner.applyAsInt(y), column(row, x)));
            });
  }

  private static float[] column(float[][] planes, int pixel) {
    float[] values = new float[planes.length];
    for (int c = 0; c < values.length; c++) {
      values[c] = planes[c][pixel];
    }
    return values;
  }
}
