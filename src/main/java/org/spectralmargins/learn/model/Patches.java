package org.spectralmargins.learn.model;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Region;

/**
 * Square patches, as a network takes them.
 *
 * @param values ordered by patch, row, column and channel
 */
public record Patches(int count, int side, int channels, float[] values) {
  public static Patches blank(int count, int side, int channels) {
    return new Patches(count, side, channels, new float[count * side * side * channels]);
  }

  /** Where a patch starts in {@link #values}. */
  public int start(int patch) {
    return patch * side * side * channels;
  }

  /** Fills a patch from an image's first channels. Beyond its edge the image is mirrored. */
  public void cut(int patch, BlockReader image, Region bounds, int left, int top) {
    int[] columns = mirrored(left, bounds.width());
    int[] rows = mirrored(top, bounds.height());
    IntSummaryStatistics xs = Arrays.stream(columns).summaryStatistics();
    IntSummaryStatistics ys = Arrays.stream(rows).summaryStatistics();
    Region region =
        new Region(
            xs.getMin(), ys.getMin(), xs.getMax() - xs.getMin() + 1, ys.getMax() - ys.getMin() + 1);
    float[][] planes = new float[channels][region.area()];
    image.read(region, 0, planes);
    int at = start(patch);
    for (int y : rows) {
      for (int x : columns) {
        int pixel = region.index(x, y);
        for (float[] plane : planes) {
          values[at++] = plane[pixel];
        }
      }
    }
  }

  /** Fills a patch from one row-major array for each channel. */
  public void put(int patch, float[][] planes) {
    // Row by row, so that the scattered writes stay in the cache.
    for (int row = 0; row < side * side; row += side) {
      for (int c = 0; c < channels; c++) {
        float[] plane = planes[c];
        for (int x = 0, at = start(patch) + row * channels + c; x < side; x++, at += channels) {
          values[at] = plane[row + x];
        }
      }
    }
  }

  /** A patch as one row-major array for each channel. */
  public float[][] planes(int patch) {
    float[][] planes = new float[channels][side * side];
    for (int pixel = 0, at = start(patch); pixel < side * side; pixel++) {
      for (float[] plane : planes) {
        plane[pixel] = values[at++];
      }
    }
    return planes;
  }

  /** Replaces the NaN pixels of a patch with the mean of the others, and returns their share. */
  public double fillGaps(int patch) {
    int from = start(patch);
    int to = start(patch + 1);
    int gaps = 0;
    for (int pixel = from; pixel < to; pixel += channels) {
      gaps += Float.isNaN(values[pixel]) ? 1 : 0;
    }
    for (int c = 0; gaps > 0 && c < channels; c++) {
      double sum = 0;
      for (int i = from + c; i < to; i += channels) {
        sum += Float.isNaN(values[i]) ? 0 : values[i];
      }
      float mean = (float) (sum / Math.max(1, side * side - gaps));
      for (int i = from + c; i < to; i += channels) {
        values[i] = Float.isNaN(values[i]) ? mean : values[i];
      }
    }
    return (double) gaps / (side * side);
  }

  /** The position within {@code 0..size-1} that a mirror at each edge shows at any position. */
  public static int mirror(int position, int size) {
    if (position >= 0 && position < size) {
      return position;
    }
    int folded = Math.floorMod(position, 2 * size);
    return folded < size ? folded : 2 * size - 1 - folded;
  }

  private int[] mirrored(int first, int size) {
    return IntStream.range(first, first + side).map(position -> mirror(position, size)).toArray();
  }
}
