package org.spectralmargins.learn.pixels.method;

import java.util.List;
import java.util.Random;
import org.spectralmargins.image.PixelOperator;

/**
 * Layers with a ReLU between them and a softmax at the end.
 *
 * @param means of the training pixels, subtracted from the features
 * @param deviations of the training pixels, by which the features are then divided
 */
public record SmallNetwork(float[] means, float[] deviations, List<Layer> layers)
    implements PixelClassifier {
  private static final int HIDDEN_UNITS = 32;
  private static final int FILTERS = 16;
  private static final int FILTER_LENGTH = 4;

  /** The inputs of a hidden layer for so many pixels fit the nearest cache. */
  private static final int CACHED_PIXELS = 208;

  /** A feature that varies less than this share of its mean is constant but for rounding. */
  private static final double LEAST_VARIATION = 1e-6;

  static SmallNetwork perceptron(PixelSample sample, int classes, Random random) {
    return scaledTo(
        sample,
        Layer.drawn(1, sample.features(), HIDDEN_UNITS, random),
        Layer.drawn(1, HIDDEN_UNITS, HIDDEN_UNITS, random),
        Layer.drawn(1, HIDDEN_UNITS, HIDDEN_UNITS, random),
        Layer.drawn(1, HIDDEN_UNITS, classes, random));
  }

  static SmallNetwork convolutional(PixelSample sample, int classes, Random random) {
    Layer filters = Layer.drawn(sample.features(), FILTER_LENGTH, FILTERS, random);
    return scaledTo(sample, filters, Layer.drawn(1, filters.outputs(), classes, random));
  }

  private static SmallNetwork scaledTo(PixelSample sample, Layer... layers) {
    float[] means = new float[sample.features()];
    float[] deviations = new float[means.length];
    for (int f = 0; f < means.length; f++) {
      Moments moments = Moments.of(sample.column(f));
      means[f] = (float) moments.mean();
      boolean varies = moments.deviation() > LEAST_VARIATION * Math.abs(moments.mean());
      deviations[f] = varies ? (float) moments.deviation() : 1;
    }
    return new SmallNetwork(means, deviations, List.of(layers));
  }

  @Override
  public int classes() {
    return layers.get(layers.size() - 1).outputs();
  }

  @Override
  public boolean fits(int features, int classes) {
    if (means == null || deviations == null || layers == null || layers.isEmpty()) {
      return false;
    }
    int inputs = features;
    for (Layer layer : layers) {
      if (layer == null || !layer.takes(inputs)) {
        return false;
      }
      inputs = layer.outputs();
    }
    return means.length == features && deviations.length == features && inputs == classes;
  }

  @Override
  public PixelOperator.Kernel kernel() {
    ForwardPass pass = new ForwardPass(this, CACHED_PIXELS);
    return (in, out, count) -> {
      for (int first = 0; first < count; first += CACHED_PIXELS) {
        int some = Math.min(CACHED_PIXELS, count - first);
        float[][] probabilities = pass.run(in, first, some);
        for (int c = 0; c < out.length; c++) {
          System.arraycopy(probabilities[c], 0, out[c], first, some);
        }
      }
    };
  }
}
