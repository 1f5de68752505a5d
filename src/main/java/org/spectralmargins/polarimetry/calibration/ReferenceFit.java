package org.spectralmargins.polarimetry.calibration;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.analysis.MultivariateFunction;
import org.apache.commons.math3.optim.InitialGuess;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.SimplePointChecker;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.nonlinear.scalar.ObjectiveFunction;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.NelderMeadSimplex;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.SimplexOptimizer;
import org.spectralmargins.polarimetry.Matrix4;

/** The angles and the W that best explain four references, and how well they explain each. */
public final class ReferenceFit {
  /** In the order of the measurements, named as Calibrate Polarimeter's keys are. */
  public static final List<String> NAMES = List.of("air", "polarizer0", "polarizer90", "plate");

  /** The second polariser's angle, the plate's angle and the plate's diattenuation. */
  final double[] parameters;

  /** With W00 = 1, and in the frame of the references. */
  final double[] generator;

  final double qualityDb;
  final double retardanceDeg;
  private final double[][] rebuilt = new double[4][];
  private final double[] misfits = new double[4];

  ReferenceFit(double[][] measured, double[] start) {
    parameters = minimum(trial -> ratio(measured, trial), start, new double[] {1, 1, 0.01});
    qualityDb = 10 * Math.log10(ratio(measured, parameters));
    ReferenceSolver solver = assembled(measured, parameters);
    retardanceDeg = solver.retardanceDeg();
    generator = solver.spectrum().getEigenvector(15).toArray();
    Matrix4.scale(generator, 1 / generator[0]);
    double[] analyzer = new double[16];
    double[] left = new double[16];
    double[] right = new double[16];
    solver.fitAnalyzer(measured, generator, analyzer);
    Matrix4.invert(analyzer, left);
    Matrix4.invert(generator, right);
    double[][] ideals = solver.idealMeasurements();
    for (int reference = 0; reference < 4; reference++) {
      double[] m = Matrix4.product(left, measured[reference], right);
      double[] ideal = ideals[reference];
      rebuilt[reference] = Matrix4.scale(m, 1 / m[0]);
      misfits[reference] =
          IntStream.range(0, 16)
              .mapToDouble(k -> Math.abs(m[k] - ideal[k] / ideal[0]))
              .max()
              .orElseThrow();
    }
  }

  /** A reference's matrix as this calibration measures it, divided by m00. */
  public double[] rebuilt(int reference) {
    return rebuilt[reference].clone();
  }

  /** The largest difference of an element of that from the ideal part's at the fitted angle. */
  public double misfit(int reference) {
    return misfits[reference];
  }

  public double worstMisfit() {
    return Arrays.stream(misfits).max().orElseThrow();
  }

  /** K's smallest eigenvalue over its second smallest. */
  static double ratio(double[][] measured, double[] parameters) {
    if (Math.abs(parameters[2]) > 0.9) {
      return 1;
    }
    ReferenceSolver solver = assembled(measured, parameters);
    if (Double.isNaN(solver.retardanceDeg())) {
      return 1;
    }
    double[] values = solver.spectrum().getRealEigenvalues();
    return Math.max(values[15], 1e-17 * values[0]) / values[14];
  }

  static ReferenceSolver assembled(double[][] measured, double[] parameters) {
    ReferenceSolver solver = new ReferenceSolver(parameters[0], parameters[1], parameters[2]);
    solver.assemble(measured);
    return solver;
  }

  static double[] minimum(MultivariateFunction function, double[] start, double[] steps) {
    return new SimplexOptimizer(new SimplePointChecker<>(0, 1e-9, 1000))
        .optimize(
            MaxEval.unlimited(),
            new ObjectiveFunction(function),
            GoalType.MINIMIZE,
            new InitialGuess(start),
            new NelderMeadSimplex(steps))
        .getPoint();
  }
}
