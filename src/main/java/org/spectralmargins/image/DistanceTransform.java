package org.spectralmargins.image;

/** Exact Euclidean distances, by Felzenszwalb and Huttenlocher's lower envelope of parabolas. */
public final class DistanceTransform {
  private DistanceTransform() {}

  /** For each cell in reading order, the squared distance to the mask; infinite if it is empty. */
  public static float[] squared(Mask mask) {
    int width = mask.width();
    float[] distances = new float[width * mask.height()];
    for (int y = 0, i = 0; y < mask.height(); y++) {
      for (int x = 0; x < width; x++, i++) {
        distances[i] =
            mask.has(x, y) ? 0 : y == 0 ? Float.POSITIVE_INFINITY : distances[i - width] + 1;
      }
    }
    for (int i = distances.length - width - 1; i >= 0; i--) {
      distances[i] = Math.min(distances[i], distances[i + width] + 1);
    }
    Workers.forEach(
        mask.height(),
        Progress.Task.NONE,
        () -> {
          Envelope envelope = new Envelope(new int[width], new double[width], new double[width]);
          return y -> envelope.transform(distances, y * width);
        });
    return distances;
  }

  /**
   * For each parabola that is lowest somewhere: its column, its height, and where it takes over.
   */
  private record Envelope(int[] columns, double[] heights, double[] starts) {
    /** Turns one row of vertical distances into squared distances. */
    void transform(float[] distances, int rowStart) {
      int count = 0;
      for (int x = 0; x < columns.length; x++) {
        double height = (double) distances[rowStart + x] * distances[rowStart + x];
        if (Double.isFinite(height)) {
          while (count > 0 && crossing(count - 1, x, height) <= starts[count - 1]) {
            count--;
          }
          starts[count] = count == 0 ? Double.NEGATIVE_INFINITY : crossing(count - 1, x, height);
          columns[count] = x;
          heights[count++] = height;
        }
      }
      for (int x = 0, lowest = 0; count > 0 && x < columns.length; x++) {
        while (lowest + 1 < count && starts[lowest + 1] < x) {
          lowest++;
        }
        double across = x - columns[lowest];
        distances[rowStart + x] = (float) (across * across + heights[lowest]);
      }
    }

    private double crossing(int parabola, int x, double height) {
      int column = columns[parabola];
      return ((height - heights[parabola]) / (x - column) + x + column) / 2;
    }
  }
}
