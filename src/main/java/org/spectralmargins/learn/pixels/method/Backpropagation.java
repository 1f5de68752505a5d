package org.spectralmargins.learn.pixels.method;

import java.util.ArrayList;
import java.util.List;

/** The gradient of a {@link SmallNetwork}'s cross-entropy. Only its first layer may convolve. */
final class Backpropagation {
  private final SmallNetwork network;
  private final ForwardPass forward;
  private final List<Step> steps = new ArrayList<>();

  /**
   * One layer's arrays.
   *
   * @param errors the loss's derivative by each output before its ReLU, over the pixels
   */
  private record Step(float[][] errors, float[][] gradient) {}

  Backpropagation(SmallNetwork network, int mostPixels) {
    this.network = network;
    this.forward = new ForwardPass(network, mostPixels);
    for (Layer layer : network.layers()) {
      steps.add(
          new Step(
              Matrices.rows(layer.outputs(), mostPixels),
              new float[layer.weights().length][layer.units()]));
    }
  }

  /** Of the summed loss of the last run, in the shape of the layer's weights. */
  float[][] gradient(int layer) {
    return steps.get(layer).gradient();
  }

  /** Works out the gradients for some pixels, and returns their summed cross-entropy. */
  double run(float[][] features, int[] labels, int count) {
    forward.takeUpWeights();
    double loss = compare(forward.run(features, 0, count), labels, count);
    for (int l = steps.size() - 1; l >= 0; l--) {
      Step step = steps.get(l);
      Layer layer = network.layers().get(l);
      Matrices.clear(step.gradient());
      for (int position = 0; position < layer.positions(); position++) {
        float[][] errors = layer.outputsAt(position, step.errors());
        Matrices.addDots(
            forward.windowsOf(l).get(position).inputs(), errors, step.gradient(), count);
        for (int unit = 0; unit < errors.length; unit++) {
          step.gradient()[layer.window()][unit] += Matrices.sum(errors[unit], count);
        }
      }
      if (l > 0) {
        float[][] earlier = steps.get(l - 1).errors();
        Matrices.clear(earlier);
        Matrices.addProduct(layer.weights(), step.errors(), earlier, count);
        for (int unit = 0; unit < earlier.length; unit++) {
          keepWhereActive(earlier[unit], forward.inputsOf(l)[unit], count);
        }
      }
    }
    return loss;
  }

  private double compare(float[][] probabilities, int[] labels, int count) {
    float[][] errors = steps.get(steps.size() - 1).errors();
    for (int c = 0; c < errors.length; c++) {
      System.arraycopy(probabilities[c], 0, errors[c], 0, count);
    }
    double loss = 0;
    for (int i = 0; i < count; i++) {
      loss -= Math.log(probabilities[labels[i]][i]);
      errors[labels[i]][i] -= 1;
    }
    return loss;
  }

  /** The quotient is 0 or 1 without a branch, which would stop the loop from being vectorised. */
  private static void keepWhereActive(float[] errors, float[] activations, int count) {
    for (int i = 0; i < count; i++) {
      errors[i] *= activations[i] / (activations[i] + 1e-30f);
    }
  }
}
