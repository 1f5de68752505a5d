package org.spectralmargins.augment;

import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.awt.geom.NoninvertibleTransformException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.spectralmargins.image.Region;

/**
 * Bilinear resampling, worked out once and then applied to every band. What lies outside the source
 * is blank glass. It holds scratch arrays, so each thread needs its own.
 */
final class Warp {
  /** The bands that are moved together. */
  static final int GROUP = 4;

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

  /** Whether each pixel comes from a single column. */
  private final boolean keepsColumns;

  Warp(AffineTransform movement, Region source, Region target) {
    this.source = source;
    this.target = target;
    padded = source.grow(1);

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
    keepsColumns = back.getScaleX() == 1 && back.getShearX() == 0 && back.getTranslateX() % 1 == 0;
    paddedValues = new float[padded.area() * (keepsRows ? 1 : GROUP)];
    Arrays.fill(paddedValues, GLASS);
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
        rights[i] = share(x);
        downs[i] = share(y);
      }
    }
    starts[row] = start;
    ends[row] = end;
  }

  /** The fraction in steps of 1/4096. Products of two are exact, so the weights sum to 1. */
  private static float share(double position) {
    return ((int) ((position - (int) position) * 4096 + 0.5)) / 4096f;
  }

  /**
   * Moves up to {@link #GROUP} bands, from {@code first} on. The two sets of planes may be the
   * same.
   */
  void apply(float[][] before, float[][] after, int first) {
    int last = Math.min(first + GROUP, before.length) - 1;
    if (keepsRows) {
      IntStream.rangeClosed(first, last).forEach(band -> slide(before[band], after[band]));
      return;
    }
    // The last group is filled up by repeating its last band.
    float[][] from = new float[GROUP][];
    float[][] to = new float[GROUP][];
    Arrays.setAll(from, i -> before[Math.min(first + i, last)]);
    Arrays.setAll(to, i -> after[Math.min(first + i, last)]);
    for (int row = 0; row < source.height(); row++) {
      interleave(row, from[0], from[1], from[2], from[3]);
    }
    for (int row = 0; row < starts.length; row++) {
      if (keepsColumns) {
        gatherDown(starts[row], ends[row], to[0], to[1], to[2], to[3]);
      } else {
        gather(starts[row], ends[row], to[0], to[1], to[2], to[3]);
      }
      for (float[] plane : to) {
        fillEnds(row, plane);
      }
    }
  }

  /** Moves a plane whose values must not be mixed. The source must cover all of the target. */
  void applyNearest(float[] before, float[] after) {
    int width = padded.width();
    for (int i = 0; i < corners.length; i++) {
      int x = corners[i] % width + (rights[i] < 0.5f ? -1 : 0);
      int y = corners[i] / width + (downs[i] < 0.5f ? -1 : 0);
      after[i] = before[y * source.width() + x];
    }
  }

  private void fillEnds(int row, float[] plane) {
    Arrays.fill(plane, row * target.width(), starts[row], GLASS);
    Arrays.fill(plane, ends[row], (row + 1) * target.width(), GLASS);
  }

  private void slide(float[] before, float[] after) {
    source.copy(before, padded, paddedValues);
    float[] left = new float[target.width()];
    float[] right = new float[target.width()];
    for (int row = 0; row < starts.length; row++) {
      int start = starts[row];
      int count = ends[row] - start;
      if (rights[start] == 0) {
        System.arraycopy(paddedValues, corners[start], after, start, count);
      } else {
        System.arraycopy(paddedValues, corners[start], left, 0, count);
        System.arraycopy(paddedValues, corners[start] + 1, right, 0, count);
        blend(left, right, rights[start]);
        System.arraycopy(left, 0, after, start, count);
      }
      fillEnds(row, after);
    }
  }

  private static void blend(float[] left, float[] right, float share) {
    for (int i = 0; i < left.length; i++) {
      left[i] += share * (right[i] - left[i]);
    }
  }

  private void interleave(int row, float[] a, float[] b, float[] c, float[] d) {
    float[] values = paddedValues;
    int at = GROUP * padded.index(source.x(), source.y() + row);
    for (int i = row * source.width(), end = i + source.width(); i < end; i++, at += GROUP) {
      values[at] = a[i];
      values[at + 1] = b[i];
      values[at + 2] = c[i];
      values[at + 3] = d[i];
    }
  }

  private void gatherDown(int start, int end, float[] a, float[] b, float[] c, float[] d) {
    float[] v = paddedValues;
    int stride = GROUP * padded.width();
    for (int i = start; i < end; i++) {
      int top = GROUP * corners[i];
      int low = top + stride;
      float down = downs[i];
      float up = 1 - down;
      d[i] = up * v[top + 3] + down * v[low + 3];
      a[i] = up * v[top] + down * v[low];
      b[i] = up * v[top + 1] + down * v[low + 1];
      c[i] = up * v[top + 2] + down * v[low + 2];
    }
  }

  /** Interleaved bands share each pixel's weights, its cache lines and its bounds checks. */
  private void gather(int start, int end, float[] a, float[] b, float[] c, float[] d) {
    float[] v = paddedValues;
    int stride = GROUP * padded.width();
    for (int i = start; i < end; i++) {
      int top = GROUP * corners[i];
      int low = top + stride;
      float se = rights[i] * downs[i];
      float ne = rights[i] - se;
      float sw = downs[i] - se;
      float nw = (1 - downs[i]) - ne;
      float fourth = (ne * v[top + 7] + se * v[low + 7]) + (nw * v[top + 3] + sw * v[low + 3]);
      float first = (nw * v[top] + sw * v[low]) + (ne * v[top + 4] + se * v[low + 4]);
      float second = (nw * v[top + 1] + sw * v[low + 1]) + (ne * v[top + 5] + se * v[low + 5]);
      float third = (nw * v[top + 2] + sw * v[low + 2]) + (ne * v[top + 6] + se * v[low + 6]);
      a[i] = first;
      b[i] = second;
      c[i] = third;
      d[i] = fourth;
    }
  }
}
