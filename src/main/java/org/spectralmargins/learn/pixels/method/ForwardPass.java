package org.spectralmargins.learn.pixels.method;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** One thread's arrays for running a {@link SmallNetwork}. Each value is a row, over the pixels. */
final class ForwardPass {
  /** A smaller share would become a subnormal number, on which processors are slow. */
  private static final float LEAST_LOGIT = -30;

  private final SmallNetwork network;
  private final List<float[][]> values = new ArrayList<>();
  private final List<float[][]> weightsByUnit = new ArrayList<>();
  private final List<List<Window>> windows = new ArrayList<>();

  /** The rows that a layer reads and writes at one position. */
  record Window(float[][] inputs, float[][] outputs) {}

  ForwardPass(SmallNetwork network, int mostPixels) {
    this.network = network;
    float[] zeros = new float[mostPixels];
    values.add(Matrices.rows(network.means().length, mostPixels));
    for (Layer layer : network.layers()) {
      float[][] inputs = values.get(values.size() - 1);
      float[][] outputs = Matrices.rows(layer.outputs(), mostPixels);
      values.add(outputs);
      weightsByUnit.add(new float[layer.units()][layer.weights().length]);
      windows.add(
          IntStream.range(0, layer.positions())
              .mapToObj(
                  p -> new Window(layer.inputsAt(p, inputs, zeros), layer.outputsAt(p, outputs)))
              .toList());
    }
    takeUpWeights();
  }

  /** Must follow any change to the network's weights. */
  void takeUpWeights() {
    for (int l = 0; l < weightsByUnit.size(); l++) {
      Layer layer = network.layers().get(l);
      Matrices.transpose(layer.weights(), weightsByUnit.get(l), layer.units());
    }
  }

  /** What a layer was given in the last run. */
  float[][] inputsOf(int layer) {
    return values.get(layer);
  }

  List<Window> windowsOf(int layer) {
    return windows.get(layer);
  }

  /** Each class's probabilities, in arrays that the next run reuses. */
  float[][] run(float[][] features, int first, int count) {
    for (int f = 0; f < features.length; f++) {
      System.arraycopy(features[f], first, values.get(0)[f], 0, count);
      scale(values.get(0)[f], network.means()[f], 1 / network.deviations()[f], count);
    }
    for (int l = 0; l < windows.size(); l++) {
      float[][] weights = weightsByUnit.get(l);
      for (Window window : windows.get(l)) {
        int inputs = window.inputs().length;
        for (int unit = 0; unit < weights.length; unit++) {
          Arrays.fill(window.outputs()[unit], 0, count, weights[unit][inputs]);
        }
        Matrices.addProduct(weights, window.inputs(), window.outputs(), count);
        for (int unit = 0; l < windows.size() - 1 && unit < weights.length; unit++) {
          rectify(window.outputs()[unit], count);
        }
      }
    }
    float[][] logits = values.get(windows.size());
    softmax(logits, count);
    return logits;
  }

  private static void scale(float[] feature, float mean, float gain, int count) {
    for (int i = 0; i < count; i++) {
      feature[i] = (feature[i] - mean) * gain;
    }
  }

  /** The same as the larger of the value and 0, which vectorises far worse. */
  private static void rectify(float[] row, int count) {
    for (int i = 0; i < count; i++) {
      row[i] = 0.5f * (row[i] + Math.abs(row[i]));
    }
  }

  private static void softmax(float[][] logits, int count) {
    for (int i = 0; i < count; i++) {
      float highest = logits[0][i];
      for (float[] logit : logits) {
        highest = Math.max(highest, logit[i]);
      }
      float sum = 0;
      for (float[] logit : logits) {
        logit[i] = (float) Math.exp(Math.max(LEAST_LOGIT, logit[i] - highest));
        sum += logit[i];
      }
      for (float[] logit : logits) {
        logit[i] /= sum;
      }
    }
  }
}
