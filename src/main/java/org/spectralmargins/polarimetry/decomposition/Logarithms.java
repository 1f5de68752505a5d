package org.spectralmargins.polarimetry.decomposition;

import java.util.Arrays;
import org.apache.commons.math3.analysis.integration.gauss.GaussIntegrator;
import org.apache.commons.math3.analysis.integration.gauss.GaussIntegratorFactory;
import org.spectralmargins.image.PixelOperator;
import org.spectralmargins.polarimetry.Matrix4;

/**
 * The principal logarithms of a run of matrices, each up to a multiple of the identity.
 *
 * <p>log M is the integral of (M - I) inverse((1 - t) I + t M) from 0 to 1. By Cayley and Hamilton
 * that is a cubic in M, whose coefficients are three integrals of the characteristic polynomial
 * alone. They vectorise, and eigenvalues that meet do them no harm. Where two Gauss rules disagree,
 * an eigenvalue is near the negative axis, and square roots are taken instead.
 */
final class Logarithms {
  private static final GaussIntegrator FINE = new GaussIntegratorFactory().legendre(16, 0, 1);
  private static final GaussIntegrator COARSE = new GaussIntegratorFactory().legendre(12, 0, 1);

  /** The finer rule's error is then under a tenth of this share. */
  private static final double MOST_DISAGREEMENT = 2e-6;

  /** Of the matrix divided by m00. Below it, the traces of its powers lose the determinant. */
  private static final double LEAST_DETERMINANT = 1e-8;

  /** The sums of the eigenvalues' products, one to four at a time. */
  private final double[][] sums = PixelOperator.doubles(4);

  private final double[][] fine = PixelOperator.doubles(3);
  private final double[][] coarse = PixelOperator.doubles(3);
  private final double[][] scalars = PixelOperator.doubles(2);

  /** What gives the matrix over m00 a determinant of 1, and so spreads its eigenvalues about 1. */
  private final double[] scales = scalars[0];

  private final double[] reciprocal = scalars[1];
  private final double[][] squares = new double[scales.length][16];
  private final double[] matrix = new double[16];
  private final double[] factor = new double[16];
  private final RootLogarithm byRoots = new RootLogarithm();

  /** Does what the pixels of a run can share. */
  void prepare(float[][] in, int count) {
    for (int i = 0; i < count; i++) {
      measure(in, i);
    }
    toScale(sums[3], scales, count);
    for (int k = 0; k < 3; k++) {
      for (int power = 0; power <= k; power++) {
        multiply(sums[k], scales, count);
      }
    }
    integrate(FINE, fine, count);
    integrate(COARSE, coarse, count);
  }

  /** Sets {@code log} to that of one of them, or to NaN if it has no real one. */
  void get(float[][] in, int i, double[] log) {
    double a = fine[0][i], b = fine[1][i], c = fine[2][i];
    double disagreement =
        Math.abs(a - coarse[0][i]) + Math.abs(b - coarse[1][i]) + Math.abs(c - coarse[2][i]);
    if (!(sums[3][i] > LEAST_DETERMINANT && disagreement < MOST_DISAGREEMENT * (a + b + c))) {
      Matrix4.gatherNormalized(in, i, matrix);
      byRoots.take(matrix, log);
      return;
    }
    Matrix4.gather(in, 0, i, matrix);
    double scale = scales[i] / matrix[0];
    double first = (a + sums[0][i] * b + sums[1][i] * c) * scale;
    double second = -(b + sums[0][i] * c) * scale * scale;
    double third = c * scale * scale * scale;
    double[] square = squares[i];
    for (int k = 0; k < 16; k++) {
      factor[k] = second * matrix[k] + third * square[k];
    }
    for (int k = 0; k < 16; k += 5) {
      factor[k] += first;
    }
    Matrix4.multiply(matrix, factor, log);
  }

  /** Newton's identities give the sums from the traces of the powers. */
  private void measure(float[][] in, int i) {
    double[] square = squares[i];
    Matrix4.gather(in, 0, i, matrix);
    Matrix4.multiply(matrix, matrix, square);
    double unit = LuChipman.inverseIntensity(in[0][i]);
    double squared = unit * unit;
    double p1 = Matrix4.trace(matrix) * unit;
    double p2 = Matrix4.trace(square) * squared;
    double p3 = Matrix4.traceOfProduct(square, matrix) * (squared * unit);
    double p4 = Matrix4.traceOfProduct(square, square) * (squared * squared);
    double e2 = (p1 * p1 - p2) * 0.5;
    double e3 = (e2 * p1 - p1 * p2 + p3) * (1.0 / 3);
    sums[0][i] = p1;
    sums[1][i] = e2;
    sums[2][i] = e3;
    sums[3][i] = (e3 * p1 - e2 * p2 + p1 * p3 - p4) * 0.25;
  }

  /** The integrals of (1 - t)^2, t (1 - t) and t^2 over det((1 - t) I + t M). */
  private void integrate(GaussIntegrator rule, double[][] integrals, int count) {
    for (double[] integral : integrals) {
      Arrays.fill(integral, 0, count, 0);
    }
    for (int node = 0; node < rule.getNumberOfPoints(); node++) {
      double t = rule.getPoint(node), s = 1 - t, weight = rule.getWeight(node);
      invertDeterminant(sums[0], sums[1], sums[2], s, t, reciprocal, count);
      add(reciprocal, weight * s * s, integrals[0], count);
      add(reciprocal, weight * s * t, integrals[1], count);
      add(reciprocal, weight * t * t, integrals[2], count);
    }
  }

  private static void invertDeterminant(
      double[] e1, double[] e2, double[] e3, double s, double t, double[] out, int count) {
    double ends = s * s * s * s + t * t * t * t;
    double w1 = s * s * s * t, w2 = s * s * t * t, w3 = s * t * t * t;
    for (int i = 0; i < count; i++) {
      out[i] = 1 / (ends + w1 * e1[i] + (w2 * e2[i] + w3 * e3[i]));
    }
  }

  private static void add(double[] values, double weight, double[] sum, int count) {
    for (int i = 0; i < count; i++) {
      sum[i] += weight * values[i];
    }
  }

  private static void toScale(double[] determinants, double[] scales, int count) {
    for (int i = 0; i < count; i++) {
      scales[i] = 1 / Math.sqrt(Math.sqrt(determinants[i]));
    }
  }

  private static void multiply(double[] values, double[] by, int count) {
    for (int i = 0; i < count; i++) {
      values[i] *= by[i];
    }
  }
}
