package org.spectralmargins.focus;

import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.QRDecomposition;

/** Linear least squares, by QR decomposition. */
final class LeastSquares {
  private LeastSquares() {}

  /** The coefficients with which the rows come nearest to the values. */
  static double[] solve(double[][] rows, double[] values) {
    return new QRDecomposition(MatrixUtils.createRealMatrix(rows))
        .getSolver()
        .solve(MatrixUtils.createRealVector(values))
        .toArray();
  }
}
