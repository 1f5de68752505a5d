package org.spectralmargins.polarimetry.intensities;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.spectralmargins.image.CellMeans;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Region;

/** A frame without its noise and its shading, which is what two frames are matched by. */
record Detail(Region bounds, float[] values) {
  /** Halving stops before the short side falls below this. */
  private static final int LEAST_SIDE = 32;

  /** The frame's detail, and then that of ever coarser copies. */
  static List<Detail> pyramid(Region bounds, float[] frame) {
    List<Detail> levels = new ArrayList<>();
    for (Detail level = new Detail(bounds, frame); ; level = level.halved()) {
      levels.add(level.bandPassed());
      if (Math.min(level.bounds.width(), level.bounds.height()) < 2 * LEAST_SIDE) {
        return levels;
      }
    }
  }

  static Detail sum(List<Detail> frames) {
    float[] sum = new float[frames.get(0).values.length];
    for (Detail frame : frames) {
      for (int i = 0; i < sum.length; i++) {
        sum[i] += frame.values[i];
      }
    }
    return new Detail(frames.get(0).bounds, sum);
  }

  double strength() {
    return dot(this);
  }

  /** The sum of the products with another's valid pixels. */
  double dot(Detail other) {
    double sum = 0;
    for (int i = 0; i < values.length; i++) {
      double product = (double) values[i] * other.values[i];
      sum += Double.isNaN(product) ? 0 : product;
    }
    return sum;
  }

  Detail sharpened() {
    return lessBlurred(values.clone(), 1);
  }

  Detail undoing(Shift shift) {
    float[] moved = new float[values.length];
    shift.undo(values, bounds, bounds, moved);
    return new Detail(bounds, moved);
  }

  /** The correlation with another that lies whole pixels away, where both are valid. */
  double correlation(Detail other, int right, int down) {
    Region shared = bounds.intersect(new Region(-right, -down, bounds.width(), bounds.height()));
    double both = 0, own = 0, theirs = 0;
    int offset = down * bounds.width() + right;
    for (int y = shared.y(); y < shared.bottom(); y++) {
      for (int i = bounds.index(shared.x(), y), end = i + shared.width(); i < end; i++) {
        float a = values[i], b = other.values[i + offset];
        if (!Float.isNaN(a + b)) {
          both += a * b;
          own += a * a;
          theirs += b * b;
        }
      }
    }
    return own * theirs > 0 ? both / Math.sqrt(own * theirs) : 0;
  }

  /** The image's border and its gaps do not move with the specimen, so their surroundings go. */
  private Detail bandPassed() {
    return lessBlurred(blurred(values, 2), 3);
  }

  private Detail lessBlurred(float[] fine, int passes) {
    float[] coarse = blurred(fine, passes);
    for (int i = 0; i < fine.length; i++) {
      fine[i] -= coarse[i];
    }
    return new Detail(bounds, fine);
  }

  /** So many passes of (1, 2, 1) each way. */
  float[] blurred(float[] plane, int passes) {
    float[] from = plane.clone();
    float[] to = new float[plane.length];
    int width = bounds.width();
    for (int pass = 0; pass < passes; pass++) {
      smooth(from, 1, to);
      for (int row = 0; row < to.length; row += width) {
        to[row] = to[row + width - 1] = Float.NaN;
      }
      smooth(to, width, from);
    }
    return from;
  }

  private static void smooth(float[] from, int step, float[] to) {
    Arrays.fill(to, Float.NaN);
    for (int i = step; i < from.length - step; i++) {
      to[i] = 0.5f * from[i] + 0.25f * (from[i - step] + from[i + step]);
    }
  }

  private Detail halved() {
    Metadata one = Metadata.of("frame", Channel.allNumbered(1));
    Cube half = CellMeans.of(Cube.of(bounds.width(), bounds.height(), one, values), 2);
    return new Detail(half.bounds(), half.read(half.bounds())[0]);
  }
}
