package org.spectralmargins.augment;

import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.awt.geom.NoninvertibleTransformException;
import java.util.Arrays;
import org.spectralmargins.image.Region;

/**
 * Bilinear resampling, worked out once and then applied to every band. What lies outside the source
 * is blank glass. It holds scratch arrays, so each thread needs its own.
 */
final class Warp {
  private static final float GLASS = 1;

  private final Region source;
  private final Region target;

  /** The source inside a rim of glass, so that no pixel needs a test. */
  private final Region padded;

  private final float[] paddedValues;

  /** For each row of the target, the run of pixels that touch the source. */
  private final int[] starts;

  private final int[] ends;

  /** For each pixel of the target, the source pixel above and left of it, and how far. */
  private final int[] corners;

  private final float[] rights;
  private final float[] downs;

  /** Whether rows only slide sideways, and by whole pixels up or down. */
  private final boolean keepsRows;

  Warp(AffineTransform movement, Region source, Region target) {
    this.source = source;
    this.target = target;
    padded = source.grow(1);
    paddedValues = new float[padded.area()];
    Arrays.fill(paddedValues, GLASS);
    starts = new int[target.height()];
    ends = new int[target.height()];
    corners = new int[target.area()];
    rights = new float[target.area()];
    downs = new float[target.area()];
    AffineTransform back = inverse(movement);
    keepsRows =
        back.getScaleX() == 1
            && back.getScaleY() == 1
            && back.getShearY() == 0
            && back.getTranslateY() % 1 == 0;
    for (int row = 0; row < target.height(); row++) {
      planRow(back, row);
    }
  }

  /** The pixels that a region needs from before the movement. */
  static Region source(AffineTransform movement, Region target) {
    Rectangle area = new Rectangle(target.x(), target.y(), target.width(), target.height());
    Rectangle box = inverse(movement).createTransformedShape(area).getBounds();
    return new Region(box.x, box.y, box.width, box.height).grow(1);
  }

  private static AffineTransform inverse(AffineTransform movement) {
    try {
      return movement.createInverse();
    } catch (NoninvertibleTransformException e) {
      throw new IllegalStateException("Turns, shears and shifts keep the area", e);
    }
  }

  private void planRow(AffineTransform back, int row) {
    int first = row * target.width();
    double[] origin = {target.x(), target.y() + row};
    back.transform(origin, 0, origin, 0, 1);
    int start = first;
    int end = first;
    for (int column = 0; column < target.width(); column++) {
      double x = origin[0] - padded.x() + column * back.getScaleX();
      double y = origin[1] - padded.y() + column * back.getShearY();
      if (x >= 0 && y >= 0 && x < padded.width() - 1 && y < padded.height() - 1) {
        int i = first + column;
        start = start == end ? i : start;
        end = i + 1;
        corners[i] = ((int) y) * padded.width() + (int) x;
        rights[i] = (float) (x - (int) x);
        downs[i] = (float) (y - (int) y);
      }
    }
    starts[row] = start;
    ends[row] = end;
  }

  /** The two arrays may be the same. */
  void apply(float[] before, float[] after) {
    source.copy(before, padded, paddedValues);
    Arrays.fill(after, 0, target.area(), GLASS);
    float[] left = new float[target.width()];
    float[] right = new float[target.width()];
    for (int row = 0; row < starts.length; row++) {
      if (keepsRows && starts[row] < ends[row]) {
        slide(starts[row], ends[row] - starts[row], left, right, after);
      } else {
        gather(starts[row], ends[row], after);
      }
    }
  }

  private void slide(int start, int count, float[] left, float[] right, float[] after) {
    float share = rights[start];
    if (share == 0) {
      System.arraycopy(paddedValues, corners[start], after, start, count);
      return;
    }
    System.arraycopy(paddedValues, corners[start], left, 0, count);
    System.arraycopy(paddedValues, corners[start] + 1, right, 0, count);
    for (int i = 0; i < count; i++) {
      left[i] += share * (right[i] - left[i]);
    }
    System.arraycopy(left, 0, after, start, count);
  }

  private void gather(int start, int end, float[] after) {
    float[] values = paddedValues;
    int stride = padded.width();
    for (int i = start; i < end; i++) {
      int top = corners[i];
      int bottom = top + stride;
      float upper = values[top] + rights[i] * (values[top + 1] - values[top]);
      float lower = values[bottom] + rights[i] * (values[bottom + 1] - values[bottom]);
      after[i] = upper + downs[i] * (lower - upper);
    }
  }
}
