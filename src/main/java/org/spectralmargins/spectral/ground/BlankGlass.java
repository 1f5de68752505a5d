package org.spectralmargins.spectral.ground;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.SparseSample;

/** Finds the colour of a slide's glass from the slide itself, since a white may be stale. */
final class BlankGlass {
  private static final int RUNS = 2048;
  private static final int RUN_CELLS = 6;
  private static final double MOST_UNEVENNESS = 0.05;
  private static final double LEAST_SHARE = 0.01;
  private static final double DIMMEST = 0.35;

  /** Some of the glass may lie in a shadow, and a little in glare. */
  private static final double RANK = 0.7;

  private BlankGlass() {}

  /** A map of red, green and blue in which the glass is 1. Without any glass it stays as it is. */
  static Cube balanced(Cube map) {
    float[][] rgb = new SparseSample(map, RUNS, RUN_CELLS).planes();
    int length = rgb[0].length / RUNS;
    List<double[]> even =
        IntStream.range(0, RUNS)
            .mapToObj(run -> evenColour(rgb, run * length, length))
            .filter(BlankGlass::couldBeALamp)
            .sorted(Comparator.comparingDouble(colour -> colour[0] + colour[1] + colour[2]))
            .toList();
    if (even.size() < LEAST_SHARE * RUNS) {
      return map;
    }
    double[] glass = even.get((int) (RANK * even.size()));
    return map.map(
        map.metadata(),
        (channel, samples, count) -> {
          float gain = (float) (1 / glass[channel]);
          for (int i = 0; i < count; i++) {
            samples[i] *= gain;
          }
        });
  }

  /** The mean of a run of cells; NaN if it has any texture. */
  private static double[] evenColour(float[][] rgb, int start, int length) {
    return Arrays.stream(rgb)
        .map(
            plane ->
                IntStream.range(start, start + length)
                    .mapToDouble(i -> plane[i])
                    .summaryStatistics())
        .mapToDouble(
            run ->
                run.getMax() - run.getMin() < MOST_UNEVENNESS * run.getAverage()
                    ? run.getAverage()
                    : Double.NaN)
        .toArray();
  }

  /**
   * A lamp may be warm or cold, but is never pink. What is both dim and tinted is more likely
   * stain.
   */
  private static boolean couldBeALamp(double[] rgb) {
    double brightest = Math.max(rgb[0], Math.max(rgb[1], rgb[2]));
    double tint = 1 - Math.min(rgb[0], Math.min(rgb[1], rgb[2])) / brightest;
    return brightest > DIMMEST
        && tint < (brightest > 0.8 ? 0.3 : 0.16)
        && rgb[1] > 0.97 * Math.min(rgb[0], rgb[2]);
  }
}
