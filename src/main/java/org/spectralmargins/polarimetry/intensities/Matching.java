package org.spectralmargins.polarimetry.intensities;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.polarimetry.Matrix4;

/**
 * Finds the shift between two frames: whole pixels by correlation, coarse to fine, and fractions by
 * Gauss-Newton steps. The gain is fitted too, since each state of polarization shows the same
 * structure in another contrast.
 */
final class Matching {
  /** On the coarsest level, whose short side has at least 32 pixels. */
  private static final int SEARCH_PX = 6;

  private static final int MOST_STEPS = 8;
  private static final double SETTLED_PX = 0.003;

  /** Frames that correlate less share no structure, only noise. */
  private static final double LEAST_CORRELATION = 0.3;

  private Matching() {}

  /** Between two of {@link Detail#pyramid}; none if they have too little in common. */
  static Optional<Shift> of(List<Detail> reference, List<Detail> frame) {
    Shift whole = Shift.NONE;
    for (int level = reference.size() - 1; level >= 0; level--) {
      int reach = level == reference.size() - 1 ? SEARCH_PX : 1;
      whole = bestNear(whole.times(2), reach, reference.get(level), frame.get(level));
    }
    // Noise counts for less on a coarser level, but correlates by chance in a small image.
    int level = Math.min(1, reference.size() - 1);
    Detail coarse = reference.get(level);
    double chance = Math.min(0.9, 20 / Math.sqrt(coarse.values().length));
    return refined(whole, reference.get(0), frame.get(0), null)
        .filter(
            shift ->
                coarse.correlation(frame.get(level).undoing(shift.times(1.0 / (1 << level))), 0, 0)
                    > Math.max(LEAST_CORRELATION, chance));
  }

  /** None if the steps lead away from the start. Without weights, all pixels count alike. */
  static Optional<Shift> refined(
      Shift start, Detail reference, Detail frame, float @Nullable [] weights) {
    Shift shift = start;
    for (int i = 0; i < MOST_STEPS; i++) {
      Shift step = remaining(reference, frame.undoing(shift), weights);
      shift = shift.plus(step);
      if (!(shift.plus(start.times(-1)).length() < 2)) {
        return Optional.empty();
      }
      if (step.length() < SETTLED_PX) {
        break;
      }
    }
    return Optional.of(shift);
  }

  private static Shift bestNear(Shift guess, int reach, Detail reference, Detail frame) {
    Shift best = guess;
    double highest = 0;
    for (int y = (int) guess.y() - reach; y <= guess.y() + reach; y++) {
      for (int x = (int) guess.x() - reach; x <= guess.x() + reach; x++) {
        double correlation = reference.correlation(frame, x, y);
        if (correlation > highest) {
          highest = correlation;
          best = new Shift(x, y);
        }
      }
    }
    return best;
  }

  /** Fits frame = gain (reference - shift . gradient) by least squares. */
  private static Shift remaining(Detail reference, Detail frame, float @Nullable [] weights) {
    float[] r = reference.values();
    float[] f = frame.values();
    int width = reference.bounds().width();
    double rr = 0, rx = 0, ry = 0, xx = 0, xy = 0, yy = 0, fr = 0, fx = 0, fy = 0;
    for (int i = width; i < r.length - width; i++) {
      double x = (r[i + 1] - r[i - 1]) / 2, y = (r[i + width] - r[i - width]) / 2;
      double weight = weights == null ? 1 : weights[i];
      if (!Double.isNaN(x + y + r[i] + f[i] + weight)) {
        rr += weight * r[i] * r[i];
        rx += weight * r[i] * x;
        ry += weight * r[i] * y;
        xx += weight * x * x;
        xy += weight * x * y;
        yy += weight * y * y;
        fr += weight * f[i] * r[i];
        fx += weight * f[i] * x;
        fy += weight * f[i] * y;
      }
    }
    // The small ridge leaves a shift along parallel stripes, which nothing shows, at zero.
    double ridge = 1e-4 * (xx + yy);
    double[] normal = {rr, rx, ry, 0, rx, xx + ridge, xy, 0, ry, xy, yy + ridge, 0, 0, 0, 0, 1};
    double[] inverse = new double[16];
    Matrix4.invert(normal, inverse);
    double[] fitted = new double[3];
    for (int k = 0; k < 3; k++) {
      fitted[k] = inverse[4 * k] * fr + inverse[4 * k + 1] * fx + inverse[4 * k + 2] * fy;
    }
    return new Shift(-fitted[1] / fitted[0], -fitted[2] / fitted[0]);
  }
}
