package org.spectralmargins.learn.model;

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
}
