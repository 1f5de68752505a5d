package org.spectralmargins.augment;

/**
 * An unsharp mask: scales each pixel's distance from the mean of itself and its four neighbours.
 * The outermost pixels stay as they are.
 */
record Sharpen(float factor, boolean clips) implements Step {
  private static final int RUN = 1024;

  /** Blurs values of any range, by up to one such mean. */
  static Sharpen defocus(double share) {
    return new Sharpen((float) (1 - share), false);
  }

  /** Neighbours are copied into runs of their own, since the JIT vectorises no shifted index. */
  @Override
  public void apply(int band, float[] plane, int width, int height) {
    int[] offsets = {0, -width, width, -1, 1};
    int rows = Math.max(1, RUN / width);
    float[][] runs = new float[offsets.length][rows * width];
    float[] result = new float[rows * width];
    // A run is stored only once the next has been read, which needs its last row unchanged.
    for (int top = 1; top < height - 1 + rows; top += rows) {
      int count = Math.min(rows, height - 1 - top) * width;
      for (int k = 0; k < offsets.length && count > 0; k++) {
        System.arraycopy(plane, top * width + offsets[k], runs[k], 0, count);
      }
      for (int row = top - rows; top > 1 && width > 2 && row < Math.min(top, height - 1); row++) {
        System.arraycopy(result, (row - top + rows) * width + 1, plane, row * width + 1, width - 2);
      }
      blend(runs, result);
    }
  }

  private void blend(float[][] runs, float[] result) {
    float neighbour = (1 - factor) / 5;
    float own = factor + neighbour;
    float[] centre = runs[0];
    float[] above = runs[1];
    float[] below = runs[2];
    float[] left = runs[3];
    float[] right = runs[4];
    for (int i = 0; i < result.length; i++) {
      result[i] = own * centre[i] + neighbour * ((above[i] + below[i]) + (left[i] + right[i]));
    }
    if (clips) {
      Ramp.UNCHANGED.apply(result, result.length);
    }
  }
}
