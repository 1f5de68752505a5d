package org.spectralmargins.learn.pixels.method;

import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.PixelOperator;
import org.spectralmargins.learn.model.Classifier;
import org.spectralmargins.learn.model.Patches;

/** A classifier that looks at one pixel at a time. It is plain data, and is stored as JSON. */
public sealed interface PixelClassifier extends Classifier permits Tree, SmallNetwork {
  int classes();

  /** Whether one that was read from a file is whole, and takes and gives so many values. */
  boolean fits(int features, int classes);

  /**
   * Turns features into each class's probability, and leaves them as they are. NaN gives no
   * particular result.
   */
  PixelOperator.Kernel kernel();

  /** The probability of each class, lazily; NaN wherever a feature is not finite. */
  default Cube probabilities(Cube features, Metadata result) {
    return PixelOperator.apply(
        features,
        result,
        () -> {
          PixelOperator.Kernel kernel = kernel();
          float[][] zeros = new float[classes()][features.channelCount()];
          return (in, out, count) -> {
            kernel.apply(in, out, count);
            // Times 0, nothing is left of a feature unless it is not finite.
            Matrices.addProduct(zeros, in, out, count);
          };
        });
  }

  /** Takes pixels as patches of side 1. */
  @Override
  default float[] classify(Patches pixels) {
    PixelOperator.Kernel kernel = kernel();
    float[][] in = PixelOperator.floats(pixels.channels());
    float[][] out = PixelOperator.floats(classes());
    float[] probabilities = new float[pixels.count() * out.length];
    for (int first = 0; first < pixels.count(); first += PixelOperator.RUN) {
      int count = Math.min(PixelOperator.RUN, pixels.count() - first);
      for (int i = 0; i < count * in.length; i++) {
        in[i % in.length][i / in.length] = pixels.values()[first * in.length + i];
      }
      kernel.apply(in, out, count);
      for (int i = 0; i < count * out.length; i++) {
        probabilities[first * out.length + i] = out[i % out.length][i / out.length];
      }
    }
    return probabilities;
  }

  @Override
  default void close() {}
}
