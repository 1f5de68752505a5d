package org.spectralmargins.polarimetry;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.PixelOperator;
import org.spectralmargins.image.SparseSample;

/** The least-squares inverse of A or W: four weights for each state. */
final class PseudoInverse implements PixelOperator.Kernel {
  /** Past this condition number a float's rounding alone spoils the second decimal. */
  private static final double MAX_CONDITION = 1e5;

  /**
   * Less of V than this is the error of a calibration of linear states, and would measure noise.
   */
  private static final double LEAST_CIRCULAR = 0.02;

  private final boolean statesAreRows;
  private final boolean isLinear;
  private final boolean tryFloats;
  private final QuickInverse quick = new QuickInverse();
  private final double[] matrix = new double[16];
  private final double[] inverse = new double[16];

  private PseudoInverse(Cube states, boolean statesAreRows, boolean isLinear) {
    this.isLinear = isLinear;
    this.tryFloats = !isLinear && states.channelCount() == 16 && !Elements.isConstant(states);
    this.statesAreRows = statesAreRows;
  }

  /** Of A, whose states are rows, or of W. Its channels are the inverse, row by row, or NaN. */
  static Cube of(Cube states, boolean statesAreRows, boolean isLinear) {
    return PixelOperator.apply(
        states.values(),
        states.metadata().withEncoding(Encoding.FLOAT),
        () -> new PseudoInverse(states, statesAreRows, isLinear));
  }

  /** Whether no state has a circular part to speak of. V then gets no weights. */
  static boolean isLinear(Cube states, boolean statesAreRows) {
    SparseSample sample = new SparseSample(states.values(), 8);
    int count = states.channelCount() / 4;
    return IntStream.range(0, count)
        .allMatch(
            s ->
                Math.abs(sample.quantile(statesAreRows ? 4 * s + 3 : 3 * count + s, 0.5))
                    < LEAST_CIRCULAR * sample.quantile(statesAreRows ? 4 * s : s, 0.5));
  }

  @Override
  public void apply(float[][] in, float[][] out, int count) {
    if (tryFloats) {
      quick.invert(in, out, count);
    }
    for (int i = 0; i < count; i++) {
      if (tryFloats && quick.isAccurate(i)) {
        continue;
      }
      if (in.length == 16 && !isLinear) {
        Matrix4.gather(in, 0, i, matrix);
        invert(MAX_CONDITION);
        Matrix4.scatter(inverse, out, 0, i);
      } else {
        solveNormalEquations(in, out, i);
      }
    }
  }

  private void solveNormalEquations(float[][] in, float[][] out, int pixel) {
    int states = in.length / 4;
    int stateStep = statesAreRows ? 4 : 1;
    int stokesStep = statesAreRows ? 1 : states;
    Arrays.fill(matrix, 0);
    for (int s = 0; s < states; s++) {
      for (int k = 0; k < 16; k++) {
        double first = in[s * stateStep + k / 4 * stokesStep][pixel];
        matrix[k] += first * in[s * stateStep + k % 4 * stokesStep][pixel];
      }
    }
    for (int k = 0; isLinear && k < 4; k++) {
      matrix[12 + k] = matrix[4 * k + 3] = k == 3 ? matrix[0] : 0;
    }
    invert(MAX_CONDITION * MAX_CONDITION);
    for (int s = 0; s < states; s++) {
      for (int i = 0; i < 4; i++) {
        double weight = 0;
        for (int j = 0; j < 4; j++) {
          weight += inverse[4 * i + j] * in[s * stateStep + j * stokesStep][pixel];
        }
        out[statesAreRows ? i * states + s : 4 * s + i][pixel] = (float) weight;
      }
    }
  }

  private void invert(double maxCondition) {
    double determinant = Matrix4.invert(matrix, inverse);
    double squares = Matrix4.sumOfSquares(matrix);
    // The first test catches a matrix of low rank, whose minors are only rounding.
    if (!(Math.abs(determinant) > 1e-15 * squares * squares
        && squares * Matrix4.sumOfSquares(inverse) < maxCondition * maxCondition)) {
      Arrays.fill(inverse, Double.NaN);
    }
  }
}
