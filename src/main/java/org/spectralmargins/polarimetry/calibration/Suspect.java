package org.spectralmargins.polarimetry.calibration;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.polarimetry.Matrix4;

/** Finds the reference that most likely spoils a calibration. */
final class Suspect {
  private static final int ALL = 4;

  /** A wrong dark level explains a misfit if mending it leaves no more than this share. */
  private static final double EXPLAINED = 0.3;

  private record Repair(int reference, double counts, double misfit) {}

  private Suspect() {}

  /** The end of a sentence: each reference's misfit, and what to look at first. */
  static String describe(double[][] measured, ReferenceFit fit) {
    String misfits =
        IntStream.range(0, 4)
            .mapToObj(r -> ReferenceFit.NAMES.get(r) + " " + Numbers.format(fit.misfit(r), 2))
            .collect(Collectors.joining(", "));
    return "misfits: %s; %s".formatted(misfits, cause(measured, fit));
  }

  private static String cause(double[][] measured, ReferenceFit fit) {
    Repair best =
        IntStream.rangeClosed(0, ALL)
            .mapToObj(reference -> repair(measured, fit, reference))
            .min(Comparator.comparingDouble(Repair::misfit))
            .orElseThrow();
    if (best.misfit() < EXPLAINED * fit.worstMisfit()) {
      return "the likely cause is %s, whose dark level fits %s counts %s than was subtracted"
          .formatted(
              best.reference() == ALL ? "the dark frame" : ReferenceFit.NAMES.get(best.reference()),
              Numbers.format(Math.abs(best.counts()), 2),
              best.counts() > 0 ? "higher" : "lower");
    }
    // A polariser's intensities have rank one whatever A and W are, so each can be judged alone.
    double first = beyondRankOne(measured[1]);
    double second = beyondRankOne(measured[2]);
    int likely =
        Math.max(first, second) > EXPLAINED / 3 * fit.worstMisfit()
            ? (first > second ? 1 : 2)
            : crossesBadly(measured, fit) ? 0 : 3;
    return "the likely cause is " + ReferenceFit.NAMES.get(likely);
  }

  private static double beyondRankOne(double[] intensities) {
    double[] values = EigenvalueCalibration.singularValues(intensities);
    return values[1] / values[0];
  }

  /**
   * With air, crossed polarisers shut out the light in either order, whatever the plate is. Those
   * that are not quite crossed leak alike both ways.
   */
  private static boolean crossesBadly(double[][] measured, ReferenceFit fit) {
    double[] air = new double[16];
    Matrix4.invert(measured[0], air);
    double[] first = Matrix4.product(air, measured[1]);
    double[] second = Matrix4.product(air, measured[2]);
    double scale = Matrix4.trace(first) * Matrix4.trace(second);
    double one = Math.sqrt(Matrix4.sumOfSquares(Matrix4.product(first, second))) / scale;
    double other = Math.sqrt(Matrix4.sumOfSquares(Matrix4.product(second, first))) / scale;
    return Math.max(one, other) > EXPLAINED / 3 * fit.worstMisfit();
  }

  private static Repair repair(double[][] measured, ReferenceFit fit, int reference) {
    double level = Arrays.stream(measured[0]).average().orElseThrow();
    double[] found =
        ReferenceFit.minimum(
            trial -> ReferenceFit.ratio(lowered(measured, reference, level * trial[3]), trial),
            Arrays.copyOf(fit.parameters, 4),
            new double[] {1, 1, 0.01, 0.01});
    double[][] mended = lowered(measured, reference, level * found[3]);
    boolean isUsable = Math.abs(found[3]) < 0.5 && ReferenceFit.ratio(mended, found) < 1;
    return new Repair(
        reference,
        level * found[3],
        isUsable ? new ReferenceFit(mended, Arrays.copyOf(found, 3)).worstMisfit() : Double.NaN);
  }

  private static double[][] lowered(double[][] measured, int reference, double counts) {
    return IntStream.range(0, 4)
        .mapToObj(
            r ->
                Arrays.stream(measured[r])
                    .map(b -> r == reference || reference == ALL ? b - counts : b)
                    .toArray())
        .toArray(double[][]::new);
  }
}
