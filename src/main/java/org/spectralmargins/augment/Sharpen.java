package org.spectralmargins.augment;

import java.util.Arrays;

/**
 * An unsharp mask: scales each pixel's distance from the mean of itself and its four neighbours.
 * The outermost pixels stay as they are.
 */
record Sharpen(float factor) implements Step {
  /** Neighbours are copied into rows of their own, since the JIT vectorises no shifted index. */
  @Override
  public void apply(int band, float[] plane, int width, int height) {
    if (width < 3 || height < 3) {
      return;
    }
    int inner = width - 2;
    float[] above = Arrays.copyOfRange(plane, 1, 1 + inner);
    float[] centre = Arrays.copyOfRange(plane, width + 1, width + 1 + inner);
    float[] below = new float[inner];
    float[] left = new float[inner];
    float[] right = new float[inner];
    for (int start = width; start < (height - 1) * width; start += width) {
      System.arraycopy(plane, start, left, 0, inner);
      System.arraycopy(plane, start + 2, right, 0, inner);
      System.arraycopy(plane, start + width + 1, below, 0, inner);
      blend(centre, above, below, left, right);
      System.arraycopy(left, 0, plane, start + 1, inner);
      float[] free = above;
      above = centre;
      centre = below;
      below = free;
    }
    Ramp.UNCHANGED.apply(plane, width * height);
  }

  private void blend(float[] centre, float[] above, float[] below, float[] left, float[] right) {
    float neighbour = (1 - factor) / 5;
    float own = factor + neighbour;
    for (int i = 0; i < left.length; i++) {
      left[i] = own * centre[i] + neighbour * (above[i] + below[i] + left[i] + right[i]);
    }
  }
}
