package org.spectralmargins.focus;

import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;

/** The focus curve of images that were taken beforehand. */
public final class FocusStack {
  private static final int LEAST_SLICES = 3;
  private static final int FULL_SCALE = 65535;

  private FocusStack() {}

  /** Scores each channel as one slice, at the given heights in rising order. */
  public static FocusCurve curve(
      Cube stack, double[] heights, Brenner measure, Progress.Task progress) {
    if (stack.channelCount() < LEAST_SLICES || stack.metadata().isRgb()) {
      throw new BadInputException(
          "%s is no z-stack: that takes at least %s slices.".formatted(stack.name(), LEAST_SLICES));
    }
    double[] scores = new double[stack.channelCount()];
    float[][] slice = new float[1][stack.bounds().area()];
    BlockReader reader = stack.reader();
    for (int i = 0; i < scores.length; i++) {
      progress.update((double) i / scores.length);
      reader.read(stack.bounds(), i, slice);
      scores[i] = score(slice[0], stack, measure);
    }
    return new FocusCurve(heights, scores, Brenner.noise(stack.bounds()));
  }

  /** Samples that are not a camera's counts are spread over 16 bits; a NaN repeats the last. */
  private static double score(float[] slice, Cube stack, Brenner measure) {
    float low = 0;
    float high = Float.MIN_NORMAL;
    for (float sample : slice) {
      if (Float.isFinite(sample)) {
        low = Math.min(low, sample);
        high = Math.max(high, sample);
      }
    }
    boolean counts = stack.metadata().encoding().type().bytes() <= Short.BYTES;
    double gain = counts ? 1 : FULL_SCALE / ((double) high - low);
    short[] frame = new short[slice.length];
    short last = 0;
    for (int i = 0; i < frame.length; i++) {
      last = Float.isFinite(slice[i]) ? (short) Math.round((slice[i] - low) * gain) : last;
      frame[i] = last;
    }
    double score = measure.score(frame, stack.width(), stack.bounds());
    return measure == Brenner.PLAIN ? score / (gain * gain) : score;
  }
}
