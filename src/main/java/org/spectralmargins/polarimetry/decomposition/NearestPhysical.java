package org.spectralmargins.polarimetry.decomposition;

import java.util.Arrays;
import org.spectralmargins.image.PixelOperator;
import org.spectralmargins.polarimetry.Matrix4;

/**
 * The realizable matrix with the same m00 that is nearest in the sum of squares: the coherency
 * eigenvalues are all lowered by one constant and clipped at zero.
 */
final class NearestPhysical implements PixelOperator.Kernel {
  private final Eigenvalues screen = new Eigenvalues();
  private final float[][] screened = PixelOperator.floats(Eigenvalues.MAPS.size());
  private final HermitianEigen eigen = new HermitianEigen();
  private final double[] matrix = new double[16];
  private final double[] values = new double[4];
  private final double[] real = new double[16];
  private final double[] imaginary = new double[16];

  @Override
  public void apply(float[][] in, float[][] out, int count) {
    screen.apply(in, screened, count);
    for (int k = 0; k < 16; k++) {
      System.arraycopy(in[k], 0, out[k], 0, count);
    }
    float[] smallest = screened[Eigenvalues.MAPS.indexOf("lambda3")];
    for (int i = 0; i < count; i++) {
      if (!(smallest[i] >= 0)) {
        Matrix4.gatherNormalized(in, i, matrix);
        if (!Double.isNaN(matrix[0])) {
          project();
        }
        Matrix4.scatter(Matrix4.scale(matrix, in[0][i]), out, 0, i);
      }
    }
  }

  private void project() {
    Coherency.fromMueller(matrix, eigen.real, eigen.imaginary);
    eigen.solve(1e-9, true);
    eigen.sortedValues(values);
    double shift = 0;
    double sum = 0;
    for (int kept = 0; kept < 4; kept++) {
      sum += values[kept];
      shift = Math.max(shift, (sum - 1) / (kept + 1));
    }
    Arrays.fill(real, 0);
    Arrays.fill(imaginary, 0);
    double[] re = eigen.vectorsReal;
    double[] im = eigen.vectorsImaginary;
    for (int n = 0; n < 4; n++) {
      double weight = eigen.value(n) - shift;
      for (int k = 0; weight > 0 && k < 16; k++) {
        int row = k / 4 * 4 + n;
        int column = k % 4 * 4 + n;
        real[k] += weight * (re[row] * re[column] + im[row] * im[column]);
        imaginary[k] += weight * (im[row] * re[column] - re[row] * im[column]);
      }
    }
    Coherency.toMueller(real, imaginary, matrix);
  }
}
