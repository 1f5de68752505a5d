package org.spectralmargins.report;

import java.util.stream.DoubleStream;
import org.spectralmargins.learn.model.Predictions;

/** Sensitivity against false alarms, over every threshold. */
final class RocCurve {
  private static final int POINTS = 400;

  private RocCurve() {}

  /** Thinned to points that lie a little apart. */
  static Chart.Series of(String name, Predictions pooled) {
    float[] positives = pooled.sortedScores(true);
    float[] negatives = pooled.sortedScores(false);
    DoubleStream.Builder x = DoubleStream.builder().add(1);
    DoubleStream.Builder y = DoubleStream.builder().add(1);
    double drawn = 2;
    for (int p = 0, n = 0; p < positives.length && n < negatives.length; ) {
      float threshold = Math.min(positives[p], negatives[n]);
      p = firstAbove(threshold, positives, p);
      n = firstAbove(threshold, negatives, n);
      double alarms = 1 - (double) n / negatives.length;
      double found = 1 - (double) p / positives.length;
      if (drawn - alarms - found > 2.0 / POINTS || alarms * found == 0) {
        drawn = alarms + found;
        x.add(alarms);
        y.add(found);
      }
    }
    boolean defined = positives.length > 0 && negatives.length > 0;
    return new Chart.Series(
        name + (defined ? "" : ": undefined"),
        x.add(0).build().toArray(),
        y.add(0).build().map(found -> defined ? found : Double.NaN).toArray());
  }

  private static int firstAbove(float threshold, float[] sorted, int from) {
    int at = from;
    while (at < sorted.length && sorted[at] <= threshold) {
      at++;
    }
    return at;
  }
}
