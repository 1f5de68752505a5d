package org.spectralmargins.polarimetry.intensities;

import java.util.Arrays;
import java.util.List;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Scratch;

/**
 * How far a frame's content lies to the right of and below its proper place, in pixels.
 *
 * <p>Taking it back interpolates through six samples each way. A bilinear shift would blur each
 * frame by another amount, and the differences would read as polarization.
 */
public record Shift(double x, double y) {
  public static final Shift NONE = new Shift(0, 0);

  private static final int TAPS = 6;

  public Shift plus(Shift other) {
    return new Shift(x + other.x, y + other.y);
  }

  public Shift times(double factor) {
    return new Shift(factor * x, factor * y);
  }

  public double length() {
    return Math.hypot(x, y);
  }

  /** Each channel with its own shift taken back; NaN where it had left the field. */
  public static Cube undo(Cube frames, List<Shift> shifts) {
    return frames.withReaders(
        () -> {
          BlockReader source = frames.reader();
          Scratch scratch = new Scratch();
          return (region, first, planes) -> {
            List<Shift> own = shifts.subList(first, first + planes.length);
            int reach =
                (int) own.stream().mapToDouble(Shift::length).max().orElse(0) + TAPS / 2 + 1;
            Region around = region.grow(reach).intersect(frames.bounds());
            float[][] samples = scratch.planes(planes.length, around.area());
            source.read(around, first, samples);
            for (int c = 0; c < planes.length; c++) {
              own.get(c).undo(samples[c], around, region, planes[c]);
            }
          };
        });
  }

  /** Fills a part of a plane from samples that cover all that it needs, or end with the image. */
  void undo(float[] samples, Region around, Region part, float[] out) {
    float[] across = weights(x);
    float[] down = weights(y);
    int left = (int) Math.floor(x) - (across.length - 1) / 2 - around.x();
    int top = (int) Math.floor(y) - (down.length - 1) / 2 - around.y();
    float[] line = new float[around.width()];
    for (int row = part.y(); row < part.bottom(); row++) {
      Arrays.fill(line, holds(row + y - around.y(), around.height()) ? 0 : Float.NaN);
      for (int tap = 0; tap < down.length; tap++) {
        int start = clamp(row + top + tap, around.height()) * around.width();
        for (int i = 0; i < line.length; i++) {
          line[i] += down[tap] * samples[start + i];
        }
      }
      for (int column = part.x(); column < part.right(); column++) {
        float sum = holds(column + x - around.x(), line.length) ? 0 : Float.NaN;
        for (int tap = 0; tap < across.length; tap++) {
          sum += across[tap] * line[clamp(column + left + tap, line.length)];
        }
        out[part.index(column, row)] = sum;
      }
    }
  }

  private static boolean holds(double position, int size) {
    return position >= -0.5 && position <= size - 0.5;
  }

  private static int clamp(int position, int size) {
    return Math.max(0, Math.min(size - 1, position));
  }

  /** Lagrange's weights; a single one for whole pixels, so that no NaN spreads. */
  private static float[] weights(double shift) {
    double fraction = shift - Math.floor(shift);
    float[] weights = new float[fraction == 0 ? 1 : TAPS];
    int before = (weights.length - 1) / 2;
    double position = before + fraction;
    for (int tap = 0; tap < weights.length; tap++) {
      double weight = 1;
      for (int other = 0; other < weights.length; other++) {
        weight *= other == tap ? 1 : (position - other) / (tap - other);
      }
      weights[tap] = (float) weight;
    }
    return weights;
  }
}
