package org.spectralmargins.learn.check;

import java.util.List;
import org.apache.commons.math3.special.Gamma;
import org.spectralmargins.learn.model.Tally;

/**
 * Kruskal and Wallis's test that groups share one distribution, corrected for ties. All NaN with
 * fewer than two groups, or if every value is the same.
 *
 * @param epsilonSquared the share of the ranks' variance that lies between the groups, from 0 to 1
 */
public record KruskalWallis(double h, double p, double epsilonSquared) {

  /** Each group is sorted and not empty; {@code all} holds their values together, sorted. */
  static KruskalWallis of(List<float[]> groups, float[] all) {
    double n = all.length;
    double between = 0;
    for (float[] group : groups) {
      // A value's wins over all values, itself included, are its rank less a half.
      double fromMiddle = Tally.wins(group, all) / group.length - n / 2;
      between += group.length * fromMiddle * fromMiddle;
    }
    double total = (n * n * n - n - ties(all)) / 12;
    if (groups.size() < 2 || all[0] == all[all.length - 1]) {
      return new KruskalWallis(Double.NaN, Double.NaN, Double.NaN);
    }
    double h = (n - 1) * between / total;
    return new KruskalWallis(
        h, Gamma.regularizedGammaQ((groups.size() - 1) / 2.0, h / 2), between / total);
  }

  private static double ties(float[] sorted) {
    double sum = 0;
    for (int start = 0, end = 1; end <= sorted.length; end++) {
      if (end == sorted.length || sorted[end] != sorted[start]) {
        double run = end - start;
        sum += run * run * run - run;
        start = end;
      }
    }
    return sum;
  }
}
