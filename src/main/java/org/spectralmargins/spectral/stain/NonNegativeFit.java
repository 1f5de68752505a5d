package org.spectralmargins.spectral.stain;

/**
 * Exact non-negative least squares on three basis vectors. With so few, every choice of the weights
 * that stay zero can be tried in closed form.
 */
final class NonNegativeFit {
  /** Keeps the equations solvable where two vectors coincide or one vanishes. */
  private static final double RIDGE = 1e-7;

  private final double[][] gram = new double[3][3];
  private final double[][] inverse = new double[3][3];

  /** For each vector left out, the inverse for the other two, as aa, ab and bb. */
  private final double[][] pairInverses = new double[3][];

  NonNegativeFit(float[][] basis) {
    for (int n = 0; n < basis[0].length; n++) {
      for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
          gram[i][j] += (double) basis[i][n] * basis[j][n];
        }
      }
    }
    double ridge = RIDGE * (gram[0][0] + gram[1][1] + gram[2][2]) + 1e-30;
    for (int i = 0; i < 3; i++) {
      gram[i][i] += ridge;
    }
    double determinant = 0;
    for (int j = 0; j < 3; j++) {
      determinant += gram[0][j] * cofactor(0, j);
    }
    for (int i = 0; i < 3; i++) {
      for (int j = 0; j < 3; j++) {
        inverse[i][j] = cofactor(i, j) / determinant;
      }
      int a = (i + 1) % 3;
      int b = (i + 2) % 3;
      double minor = cofactor(i, i);
      pairInverses[i] = new double[] {gram[b][b] / minor, -gram[a][b] / minor, gram[a][a] / minor};
    }
  }

  private double cofactor(int row, int column) {
    double[] next = gram[(row + 1) % 3];
    double[] last = gram[(row + 2) % 3];
    int a = (column + 1) % 3;
    int b = (column + 2) % 3;
    return next[a] * last[b] - next[b] * last[a];
  }

  /** Turns each target's dot products with the three vectors into its weights. NaN stays. */
  void solve(float[][] products, int count) {
    for (int i = 0; i < count; i++) {
      double p = products[0][i];
      double q = products[1][i];
      double r = products[2][i];
      double a = inverse[0][0] * p + inverse[0][1] * q + inverse[0][2] * r;
      double b = inverse[1][0] * p + inverse[1][1] * q + inverse[1][2] * r;
      double c = inverse[2][0] * p + inverse[2][1] * q + inverse[2][2] * r;
      if (a < 0 || b < 0 || c < 0) {
        // The best fit always leaves out one of the vectors whose free weight is negative.
        boolean solved =
            (a < 0 && without(0, products, i))
                || (b < 0 && without(1, products, i))
                || (c < 0 && without(2, products, i));
        if (!solved) {
          bestSingle(products, i);
        }
      } else {
        products[0][i] = (float) a;
        products[1][i] = (float) b;
        products[2][i] = (float) c;
      }
    }
  }

  /** Stores the fit by the other two vectors, if it is non-negative. */
  private boolean without(int left, float[][] products, int i) {
    int j = left == 2 ? 0 : left + 1;
    int k = left == 0 ? 2 : left - 1;
    double[] pair = pairInverses[left];
    double a = pair[0] * products[j][i] + pair[1] * products[k][i];
    double b = pair[1] * products[j][i] + pair[2] * products[k][i];
    if (a < 0 || b < 0) {
      return false;
    }
    products[left][i] = 0;
    products[j][i] = (float) a;
    products[k][i] = (float) b;
    return true;
  }

  private void bestSingle(float[][] products, int i) {
    int best = 0;
    double mostExplained = 0;
    for (int k = 0; k < 3; k++) {
      double explained = products[k][i] * Math.abs(products[k][i]) / gram[k][k];
      if (explained > mostExplained) {
        mostExplained = explained;
        best = k;
      }
    }
    for (int k = 0; k < 3; k++) {
      products[k][i] = k == best ? (float) Math.max(0, products[k][i] / gram[k][k]) : 0;
    }
  }
}
