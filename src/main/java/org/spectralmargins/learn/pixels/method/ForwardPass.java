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
  private final float[] highest;
  private final float[] sums;
  private final List<float[][]> values = new ArrayList<>();
  private final List<float[][]> weightsByUnit = new ArrayList<>();
  private final List<List<Window>> windows = new ArrayList<>();

  /** The rows that a layer reads and writes at one position. */
  record Window(float[][] inputs, float[][] outputs) {}

  ForwardPass(SmallNetwork network, int mostPixels) {
    this.network = network;
    this.highest = new float[mostPixels];
    this.sums = new float[mostPixels];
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

  private void softmax(float[][] logits, int count) {
    System.arraycopy(logits[0], 0, highest, 0, count);
    for (int c = 1; c < logits.length; c++) {
      float[] logit = logits[c];
      for (int i = 0; i < count; i++) {
        highest[i] = Math.max(highest[i], logit[i]);
      }
    }
    Arrays.fill(sums, 0);
    for (float[] logit : logits) {
      for (int i = 0; i < count; i++) {
        logit[i] = Math.max(LEAST_LOGIT, logit[i] - highest[i]);
      }
      exponentiate(logit, count);
      Matrices.addScaled(logit, 1, sums, count);
    }
    for (float[] logit : logits) {
      for (int i = 0; i < count; i++) {
        logit[i] /= sums[i];
      }
    }
  }

  /**
   * {@link Math#exp} is never vectorised. This is a rational approximation at a 32nd of each value,
   * squared five times, which from -30 to 0 is off by less than 0.000005.
   */
  private static void exponentiate(float[] row, int count) {
    for (int i = 0; i < count; i++) {
      float x = row[i] / 32;
      float even = 12 + x * x;
      row[i] = (even + 6 * x) / (even - 6 * x);
    }
    for (int i = 0; i < count; i++) {
      float second = row[i] * row[i];
      float fourth = second * second;
      float eighth = fourth * fourth;
      float sixteenth = eighth * eighth;
      row[i] = sixteenth * sixteenth;
    }
  }
}
