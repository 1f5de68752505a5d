package org.spectralmargins.microscope.acquire;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.spectralmargins.microscope.Microscope.Part;
import org.spectralmargins.microscope.Rig;

/**
 * Measures how long the light still changes after a selector says that it is ready, and has the rig
 * wait for that. Tunable filters and liquid crystals often never say that they are busy.
 *
 * @param band in which to look, unless the selector is that of the bands
 */
record Settling(Rig rig, Part selector, int band) {
  private static final double TOLERANCE = 0.005;
  private static final double LEAST_CONTRAST = 0.03;
  private static final double WATCHED_MS = 800;
  private static final int LEAST_FRAMES = 8;
  private static final double SAFETY = 1.25;
  private static final int MOST_SAMPLES = 1 << 16;

  private record Look(double afterMs, double level) {}

  /** Tries the longest jumps among some states. Returns whether the wait has grown. */
  boolean measure(int[] states) {
    if (states.length < 2 || !rig.has(selector)) {
      return false;
    }
    rig.report("Timing the " + selector, 0);
    int first = states[0];
    int middle = states[states.length / 2];
    int last = states[states.length - 1];
    if (followsAtOnce(first, first, last, last, middle, middle, first, middle, last, first)) {
      return false;
    }
    double moreMs = 0;
    for (int state : new int[] {last, first, middle, first}) {
      moreMs = Math.max(moreMs, steadyAfterMs(watch(state)));
    }
    rig.habits()
        .setSettleMs(selector, rig.habits().settleMs(selector) + Math.ceil(SAFETY * moreMs));
    return moreMs > 0;
  }

  /** Whether the states differ, and each looks the same whichever came before it. */
  private boolean followsAtOnce(int... order) {
    Map<Integer, DoubleSummaryStatistics> byState = new HashMap<>();
    DoubleSummaryStatistics all = new DoubleSummaryStatistics();
    for (int state : order) {
      double level = level(state);
      byState.computeIfAbsent(state, s -> new DoubleSummaryStatistics()).accept(level);
      all.accept(level);
    }
    return spread(all) > LEAST_CONTRAST
        && byState.values().stream().allMatch(levels -> spread(levels) <= TOLERANCE);
  }

  private List<Look> watch(int state) {
    rig.select(selector, state);
    rig.settle();
    long start = System.nanoTime();
    List<Look> looks = new ArrayList<>();
    for (double ms = 0;
        ms < WATCHED_MS || looks.size() < LEAST_FRAMES;
        ms = (System.nanoTime() - start) / 1e6) {
      looks.add(new Look(ms, level(state)));
    }
    return looks;
  }

  /** The last quarter of the looks tells the final level, and how much the lamp flickers. */
  private static double steadyAfterMs(List<Look> looks) {
    int tail = looks.size() * 3 / 4;
    DoubleSummaryStatistics end =
        looks.stream().skip(tail).mapToDouble(Look::level).summaryStatistics();
    double tolerance = end.getAverage() * Math.max(TOLERANCE, 1.5 * spread(end));
    int steady = tail;
    while (steady > 0 && Math.abs(looks.get(steady - 1).level() - end.getAverage()) <= tolerance) {
      steady--;
    }
    return looks.get(steady).afterMs();
  }

  private double level(int state) {
    rig.select(selector, state);
    short[] frame = rig.frame(selector == Part.BANDS ? state : band);
    int stride = frame.length / MOST_SAMPLES | 1;
    return IntStream.range(0, frame.length / stride)
        .map(i -> frame[i * stride] & 0xffff)
        .average()
        .orElseThrow();
  }

  private static double spread(DoubleSummaryStatistics levels) {
    return (levels.getMax() - levels.getMin()) / Math.max(1, levels.getAverage());
  }
}
