package org.spectralmargins.polarimetry;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;

/**
 * A polarimeter whose frames each have a generator state and an analyser state of their own, as
 * when both of its retarders turn at once. The matrix is the least-squares solution of them all.
 */
public final class PairedStates {
  /** Beyond this condition number, 0.1% of noise swamps an element. */
  private static final double MAX_CONDITION = 1000;

  private final MatrixShape shape;
  private final RealMatrix model;
  private final RealMatrix inverse;
  private final double condition;

  /**
   * For some frames.
   *
   * @param analyzers for each, the weights of the four Stokes parameters in the detected light
   * @param generators for each, the Stokes vector that meets the specimen
   * @param source what messages call the frames
   */
  public PairedStates(List<double[]> analyzers, List<double[]> generators, String source) {
    shape = new MatrixShape(spanned(analyzers), spanned(generators));
    int[] places = shape.places();
    model = MatrixUtils.createRealMatrix(analyzers.size(), places.length);
    for (int frame = 0; frame < analyzers.size(); frame++) {
      for (int k = 0; k < places.length; k++) {
        model.setEntry(
            frame, k, analyzers.get(frame)[places[k] / 4] * generators.get(frame)[places[k] % 4]);
      }
    }
    SingularValueDecomposition parts = new SingularValueDecomposition(model);
    double[] values = parts.getSingularValues();
    long fixed = Arrays.stream(values).filter(value -> value * MAX_CONDITION > values[0]).count();
    if (fixed < places.length) {
      throw new BadInputException(
          "The %s frames of %s fix only %s of the %s elements of a %s matrix; they need more different angles."
              .formatted(analyzers.size(), source, fixed, places.length, shape));
    }
    condition = parts.getConditionNumber();
    inverse = parts.getSolver().getInverse();
  }

  /** The largest singular value of its equations over the smallest; 3 at best for 16 elements. */
  public double condition() {
    return condition;
  }

  /** The matrices of a {@link Signal}. */
  public Cube apply(Cube signal) {
    return Elements.weighted(
        signal, inverse.getData(), Wavelengths.derive(signal.metadata(), shape.names()));
  }

  /**
   * The share of some intensities that no matrix explains, as a ratio of root mean squares. NaN
   * where there are no more frames than elements, since anything fits then.
   */
  public double misfit(double[] intensities) {
    RealVector measured = MatrixUtils.createRealVector(intensities);
    return model.isSquare()
        ? Double.NaN
        : model.operate(inverse.operate(measured)).getDistance(measured) / measured.getNorm();
  }

  private static int spanned(List<double[]> states) {
    return states.stream().anyMatch(state -> Math.abs(state[3]) > 1e-6) ? 4 : 3;
  }
}
