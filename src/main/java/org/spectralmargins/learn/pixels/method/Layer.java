package org.spectralmargins.learn.pixels.method;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Weighted sums of a window of the inputs, taken at one or more positions. A dense layer has one
 * position and a window of all its inputs; a convolution has a position for each input.
 *
 * @param weights for each place in the window a weight for each unit, and last the units' biases
 */
public record Layer(int positions, float[][] weights) {

  /** With weights and biases from Glorot's uniform distribution. */
  static Layer drawn(int positions, int window, int units, Random random) {
    double bound = Math.sqrt(6.0 / (window + units * (positions > 1 ? window : 1)));
    float[][] weights = new float[window + 1][units];
    for (float[] row : weights) {
      for (int unit = 0; unit < units; unit++) {
        row[unit] = (float) (bound * (2 * random.nextDouble() - 1));
      }
    }
    return new Layer(positions, weights);
  }

  int window() {
    return weights.length - 1;
  }

  int units() {
    return weights[0].length;
  }

  int outputs() {
    return positions * units();
  }

  boolean takes(int inputs) {
    return weights != null
        && weights.length > 1
        && Arrays.stream(weights).allMatch(row -> row != null && row.length == units())
        && (positions == inputs || (positions == 1 && window() == inputs));
  }

  /** The inputs under the window, which is centred on its position and padded with zeros. */
  float[][] inputsAt(int position, float[][] inputs, float[] zeros) {
    int first = window() == inputs.length && positions == 1 ? 0 : position - (window() - 1) / 2;
    return IntStream.range(first, first + window())
        .mapToObj(i -> i >= 0 && i < inputs.length ? inputs[i] : zeros)
        .toArray(float[][]::new);
  }

  float[][] outputsAt(int position, float[][] outputs) {
    return Arrays.copyOfRange(outputs, position * units(), (position + 1) * units());
  }
}
