package org.spectralmargins.polarimetry.calibration;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.spectralmargins.polarimetry.Matrix4;
import org.spectralmargins.polarimetry.Optics;

/**
 * Solves Mi W = W Ci for one pixel, where Ci = inverse(B0) Bi and Mi models reference i.
 *
 * <p>Ci is similar to Mi, so its eigenvalues give the transmissions and the plate's retardance.
 * They are taken from its trace and determinant. Nothing is allocated for a pixel.
 */
final class ReferenceSolver {
  private static final int ITERATIONS = 4;

  /** K, the 16 x 16 normal matrix of the equations for W. */
  final double[][] normal = new double[16][16];

  private final double[][] polarizers;
  private final double[] plateFixed;
  private final double[] plateCosine;
  private final double[] plateSine;
  private final double[] airInverse = new double[16];
  private final double[] similar = new double[16];
  private final double[][] models = {
    Matrix4.diagonal(1, 1, 1, 1), new double[16], new double[16], new double[16]
  };
  private final double[] work = new double[16];
  private final double[] modelGram = new double[16];
  private final double[] similarGram = new double[16];
  private double retardanceCosine;

  /** The first polariser defines 0 degrees. The plate's diattenuation is along its fast axis. */
  ReferenceSolver(double polarizerDeg, double plateDeg, double plateDiattenuation) {
    polarizers = new double[][] {Optics.polarizer(0), Optics.polarizer(polarizerDeg)};
    double[] lossy = Optics.linearDiattenuator(plateDiattenuation, plateDeg);
    double[] none = Matrix4.product(Optics.retarder(0, plateDeg), lossy);
    double[] quarter = Matrix4.product(Optics.retarder(90, plateDeg), lossy);
    double[] half = Matrix4.product(Optics.retarder(180, plateDeg), lossy);
    plateFixed = IntStream.range(0, 16).mapToDouble(k -> (none[k] + half[k]) / 2).toArray();
    plateCosine = IntStream.range(0, 16).mapToDouble(k -> none[k] - plateFixed[k]).toArray();
    plateSine = IntStream.range(0, 16).mapToDouble(k -> quarter[k] - plateFixed[k]).toArray();
  }

  /** Builds K from the intensities of air, the two polarisers and the plate. */
  void assemble(double[][] measured) {
    for (double[] row : normal) {
      Arrays.fill(row, 0);
    }
    Matrix4.invert(measured[0], airInverse);
    for (int reference = 1; reference < 4; reference++) {
      Matrix4.multiply(airInverse, measured[reference], similar);
      double[] model = models[reference];
      if (reference < 3) {
        System.arraycopy(polarizers[reference - 1], 0, model, 0, 16);
        Matrix4.scale(model, Matrix4.trace(similar));
      } else {
        modelPlate(model);
      }
      accumulate(model);
    }
  }

  /** What a polarimeter with A = W = I would measure of the references last assembled. */
  double[][] idealMeasurements() {
    return new double[][] {
      models[0], polarizers[0], polarizers[1], Matrix4.scale(models[3].clone(), 1 / models[3][0])
    };
  }

  double retardanceDeg() {
    return Math.toDegrees(Math.acos(retardanceCosine));
  }

  /**
   * The eigenvalues are a, b and sqrt(a b) exp(+-i delta), so the characteristic polynomial is two
   * quadratics with the same constant term a b.
   */
  private void modelPlate(double[] model) {
    double trace = Matrix4.trace(similar);
    double ab = Math.sqrt(Math.abs(Matrix4.invert(similar, work)));
    double half =
        Math.sqrt(
            Math.abs(Matrix4.traceOfProduct(similar, similar) / 2 - trace * trace / 4 + 2 * ab));
    double transmission = (trace / 2 + half) / 2;
    retardanceCosine = Math.max(-1, Math.min(1, (trace / 2 - half) / (2 * Math.sqrt(ab))));
    double sine = Math.sqrt(1 - retardanceCosine * retardanceCosine);
    for (int k = 0; k < 16; k++) {
      model[k] =
          transmission * (plateFixed[k] + retardanceCosine * plateCosine[k] + sine * plateSine[k]);
    }
  }

  /** Adds H'H, where H = M kron I - I kron C'. */
  private void accumulate(double[] model) {
    Matrix4.transpose(model, work);
    Matrix4.multiply(work, model, modelGram);
    Matrix4.transpose(similar, work);
    Matrix4.multiply(similar, work, similarGram);
    for (int p = 0; p < 16; p++) {
      int i = p >> 2, j = p & 3;
      for (int q = 0; q <= p; q++) {
        int k = q >> 2, l = q & 3;
        normal[p][q] +=
            (j == l ? modelGram[4 * i + k] : 0)
                + (i == k ? similarGram[4 * j + l] : 0)
                - model[4 * k + i] * similar[4 * l + j]
                - model[4 * i + k] * similar[4 * j + l];
      }
    }
  }

  /** The eigenvalues and vectors of K, from the largest down. */
  EigenDecomposition spectrum() {
    double[][] full = new double[16][16];
    for (int p = 0; p < 16; p++) {
      for (int q = 0; q <= p; q++) {
        full[p][q] = full[q][p] = normal[p][q];
      }
    }
    return new EigenDecomposition(new Array2DRowRealMatrix(full, false));
  }

  /** Turns an estimate of W into K's last eigenvector, with W00 = 1, by inverse iteration. */
  void refine(double[] w) {
    factorize();
    for (int step = 0; step < ITERATIONS; step++) {
      for (int p = 0; p < 16; p++) {
        w[p] = (w[p] - dot(normal[p], w, p)) * normal[p][p];
      }
      for (int p = 15; p >= 0; p--) {
        w[p] *= normal[p][p];
        for (int q = 0; q < p; q++) {
          w[q] -= normal[p][q] * w[p];
        }
      }
      Matrix4.scale(w, 1 / w[0]);
    }
  }

  /** The A that best explains all four measurements, which is less noisy than air's alone. */
  void fitAnalyzer(double[][] measured, double[] w, double[] a) {
    Arrays.fill(a, 0, 16, 0);
    Arrays.fill(modelGram, 0);
    for (int reference = 0; reference < 4; reference++) {
      Matrix4.multiply(models[reference], w, work);
      addTimesTransposed(measured[reference], work, a);
      addTimesTransposed(work, work, modelGram);
    }
    Matrix4.invert(modelGram, work);
    Matrix4.multiply(a, work, a);
  }

  private static void addTimesTransposed(double[] a, double[] b, double[] sum) {
    for (int k = 0; k < 16; k++) {
      int i = k & 12, j = (k & 3) * 4;
      sum[k] += a[i] * b[j] + a[i + 1] * b[j + 1] + a[i + 2] * b[j + 2] + a[i + 3] * b[j + 3];
    }
  }

  /**
   * Cholesky's factor in place, with its diagonal inverted. The shift keeps exact data definite.
   */
  private void factorize() {
    double shift = 1e-11 * normal[0][0];
    for (int p = 0; p < 16; p++) {
      double[] row = normal[p];
      for (int q = 0; q < p; q++) {
        row[q] = (row[q] - dot(row, normal[q], q)) * normal[q][q];
      }
      row[p] = 1 / Math.sqrt(row[p] + shift - dot(row, row, p));
    }
  }

  private static double dot(double[] a, double[] b, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }
}
