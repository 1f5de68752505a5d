package org.spectralmargins.focus;

import java.awt.Point;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Region;

/** How far a view has moved between two frames, by their correlation from coarse to fine. */
public final class ImageShift {
  private static final int COARSEST_PIXELS = 72 * 72;
  private static final int FINEST_PIXELS = 640 * 640;
  private static final int LEAST_SIDE = 24;

  /** Whatever is wider than this is taken for uneven light. */
  private static final int SHADING_RADIUS = 4;

  private static final double FARTHEST = 0.45;
  private static final double LEAST_CORRELATION = 0.5;
  private static final double LEAST_CONTRAST = 0.015;

  /** From the finest to the coarsest. */
  private final List<Plane> levels = new ArrayList<>();

  /** A frame, binned by {@code step}. */
  private record Plane(int width, int height, int step, float[] values) {
    Plane halved() {
      float[] sums = new float[width / 2 * (height / 2)];
      for (int y = 0, i = 0; y < height / 2; y++) {
        for (int x = 0; x < width / 2; x++) {
          int corner = 2 * (y * width + x);
          sums[i++] =
              values[corner]
                  + values[corner + 1]
                  + values[corner + width]
                  + values[corner + width + 1];
        }
      }
      return new Plane(width / 2, height / 2, 2 * step, sums);
    }

    /** The local contrast, a little smoothed so that the peak is round. It loses a rim. */
    Plane detail() {
      int stride = width + 1;
      double[] sums = new double[stride * (height + 1)];
      for (int y = 0; y < height; y++) {
        double row = 0;
        for (int x = 0; x < width; x++) {
          row += values[y * width + x];
          sums[(y + 1) * stride + x + 1] = sums[y * stride + x + 1] + row;
        }
      }
      Region inner = new Region(0, 0, width, height).grow(-SHADING_RADIUS);
      // A floor keeps the noise of black parts from counting as contrast.
      double floor = 0.1 * sums[sums.length - 1] / values.length + 1e-9;
      float[] contrast = new float[inner.area()];
      for (int i = 0; i < contrast.length; i++) {
        int corner = inner.row(i) * stride + inner.column(i);
        double wide = mean(sums, stride, corner, SHADING_RADIUS);
        contrast[i] = (float) ((mean(sums, stride, corner, 1) - wide) / (wide + floor));
      }
      return new Plane(inner.width(), inner.height(), step, contrast);
    }

    private static double mean(double[] sums, int stride, int corner, int radius) {
      int side = 2 * radius + 1;
      int from = corner - radius * (stride + 1);
      int below = from + side * stride;
      return (sums[below + side] - sums[below] - sums[from + side] + sums[from]) / (side * side);
    }

    /** Of the other's pixels with those of this plane that lie so far right and down. */
    double correlation(Plane other, int right, int down) {
      double product = 0;
      double own = 0;
      double others = 0;
      for (int y = Math.max(0, -down); y < Math.min(height, height - down); y++) {
        for (int x = Math.max(0, -right); x < Math.min(width, width - right); x++) {
          float a = values[(y + down) * width + x + right];
          float b = other.values[y * width + x];
          product += a * b;
          own += a * a;
          others += b * b;
        }
      }
      return product / Math.max(Double.MIN_NORMAL, Math.sqrt(own * others));
    }
  }

  /** Prepares an unsigned, row-major frame. */
  public ImageShift(short[] frame, int width) {
    float[] counts = new float[frame.length];
    for (int i = 0; i < counts.length; i++) {
      counts[i] = frame[i] & 0xffff;
    }
    Plane plane = new Plane(width, frame.length / width, 1, counts);
    if (Math.min(plane.width(), plane.height()) < LEAST_SIDE) {
      throw new BadInputException(
          "A picture needs " + LEAST_SIDE + " pixels a side to be followed.");
    }
    while (plane.values().length > COARSEST_PIXELS
        && Math.min(plane.width(), plane.height()) >= 2 * LEAST_SIDE) {
      if (plane.values().length <= FINEST_PIXELS) {
        levels.add(plane.detail());
      }
      plane = plane.halved();
    }
    levels.add(plane.detail());
  }

  /** Whether the frame shows more than glass and noise. */
  public boolean hasDetail() {
    float[] contrast = levels.get(levels.size() - 1).values();
    double squares =
        IntStream.range(0, contrast.length).mapToDouble(i -> contrast[i] * contrast[i]).sum();
    return Math.sqrt(squares / contrast.length) > LEAST_CONTRAST;
  }

  /**
   * The pixels right and down by which a later frame's view has moved; none if they do not match.
   */
  public Optional<Point2D> to(ImageShift later) {
    int coarsest = levels.size() - 1;
    Plane plane = levels.get(coarsest);
    int across = (int) (FARTHEST * plane.width());
    int down = (int) (FARTHEST * plane.height());
    Point best = best(later, coarsest, new Region(-across, -down, 2 * across + 1, 2 * down + 1));
    if (plane.correlation(later.levels.get(coarsest), best.x, best.y) < LEAST_CORRELATION) {
      return Optional.empty();
    }
    for (int level = coarsest - 1; level >= 0; level--) {
      best = best(later, level, new Region(2 * best.x, 2 * best.y, 1, 1).grow(2));
    }
    return Optional.of(vertex(later, best));
  }

  private Point best(ImageShift later, int level, Region shifts) {
    int best = 0;
    double highest = -1;
    for (int i = 0; i < shifts.area(); i++) {
      double score =
          levels.get(level).correlation(later.levels.get(level), shifts.column(i), shifts.row(i));
      if (score > highest) {
        highest = score;
        best = i;
      }
    }
    return new Point(shifts.column(best), shifts.row(best));
  }

  /** The top of the paraboloid through the peak and its neighbours, in the frame's own pixels. */
  private Point2D vertex(ImageShift later, Point peak) {
    Plane plane = levels.get(0);
    double[] score =
        IntStream.range(0, 9)
            .mapToDouble(
                i -> plane.correlation(later.levels.get(0), peak.x + i % 3 - 1, peak.y + i / 3 - 1))
            .toArray();
    double slopeX = (score[5] - score[3]) / 2;
    double slopeY = (score[7] - score[1]) / 2;
    double bendX = 2 * score[4] - score[3] - score[5];
    double bendY = 2 * score[4] - score[1] - score[7];
    double twist = (score[2] + score[6] - score[0] - score[8]) / 4;
    double determinant = bendX * bendY - twist * twist;
    double scale = bendX > 0 && determinant > 0 ? 1 / determinant : 0;
    return new Point2D.Double(
        plane.step() * (peak.x + scale * (bendY * slopeX - twist * slopeY)),
        plane.step() * (peak.y + scale * (bendX * slopeY - twist * slopeX)));
  }
}
