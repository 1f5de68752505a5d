package org.spectralmargins.learn.pixels;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.spectralmargins.learn.data.Slide;
import org.spectralmargins.learn.pixels.method.PixelSample;

/**
 * The pixels that were drawn from one slide's labels.
 *
 * @param sample those that are valid
 * @param blocks for each of those, its square of a coarse grid over the slide
 * @param labelled all the slide's labelled pixels of each class, drawn or not
 * @param invalid those of each class that were drawn, but have no valid value
 * @param dimmest for a Mueller image, about the lowest relative m00 among them
 */
public record SlidePixels(
    Slide slide, PixelSample sample, int[] blocks, long[] labelled, int[] invalid, double dimmest) {

  public int invalidCount() {
    return Arrays.stream(invalid).sum();
  }

  /** With just the pixels whose place passes a test. */
  SlidePixels only(IntPredicate test) {
    int[] kept = IntStream.range(0, blocks.length).filter(test).map(i -> blocks[i]).toArray();
    return new SlidePixels(slide, sample.only(test), kept, labelled, invalid, dimmest);
  }
}
