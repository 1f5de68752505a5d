package org.spectralmargins.network.dense;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.network.Encoder;
import org.spectralmargins.network.Normalisation;
import org.spectralmargins.network.huggingface.Hub;
import org.spectralmargins.network.huggingface.HuggingFaceFolder;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.spectral.stain.Absorbance;

/**
 * The pretrained weights that a dense network is to stand on.
 *
 * @param source what the model's card calls them
 */
public record Backbone(HuggingFaceFolder folder, String source, boolean frozen) {
  /** ImageNet's, for a folder that states none. */
  private static final Normalisation USUAL =
      new Normalisation(new float[] {0.485f, 0.456f, 0.406f}, new float[] {0.229f, 0.224f, 0.225f});

  /**
   * Channels that are no light are shown as a mid grey, which each of the first three components
   * tints.
   */
  private static final float GREY = 0.7f;

  private static final float TINT = 0.3f;

  public static Backbone of(Hub.Found weights, boolean frozen) {
    HuggingFaceFolder folder = new HuggingFaceFolder(weights.folder());
    if (folder.architecture().kind().equals("timesformer") || folder.channels() != 3) {
      throw new BadInputException(
          weights.source()
              + " is no encoder of colour pictures; compact takes a ResNet, ConvNeXt, ViT or"
              + " DINOv2.");
    }
    return new Backbone(folder, weights.source(), frozen);
  }

  /** For the components of some bands, of which the spectra are samples. */
  Encoder encoder(DenseInput input, Metadata bands, Spectra spectra) {
    return new Encoder(
        folder.architecture(),
        folder.normalisation().orElse(USUAL).repeatedFor(3),
        input.absorbance() ? fitted(input, bands, spectra) : falseColours(input.means().length));
  }

  /**
   * By least squares. Augmentation changes only the components, so the picture has to be made of
   * them.
   */
  private static Encoder.Colouring fitted(DenseInput input, Metadata bands, Spectra spectra) {
    RealMatrix projection = MatrixUtils.createRealMatrix(input.projection());
    RealMatrix colours = MatrixUtils.createRealMatrix(Colors.projection(bands).weights());
    DoubleUnaryOperator level = Colors.isPicture(bands) ? value -> value : Colors::srgb;
    double stray = Absorbance.STRAY_LIGHT;
    int count = input.means().length;
    double[][] components = new double[spectra.rows().size()][count + 1];
    double[][] wanted = new double[components.length][];
    for (int i = 0; i < components.length; i++) {
      double[] row = Arrays.copyOf(spectra.rows().get(i), projection.getColumnDimension());
      double[] sums = projection.operate(row);
      Arrays.setAll(components[i], k -> k < count ? sums[k] - input.means()[k] : 1);
      double[] light =
          colours.operate(
              Arrays.stream(row).map(a -> (1 + stray) * Math.exp(-a) - stray).toArray());
      wanted[i] =
          Arrays.stream(light)
              .map(
                  value ->
                      -Math.log((level.applyAsDouble(Math.max(0, value)) + stray) / (1 + stray)))
              .toArray();
    }
    RealMatrix known = MatrixUtils.createRealMatrix(components);
    RealMatrix fit =
        new SingularValueDecomposition(known.transpose().multiply(known))
            .getSolver()
            .solve(known.transpose().multiply(MatrixUtils.createRealMatrix(wanted)));
    float[][] weights = new float[count + 1][3];
    for (int i = 0; i < 3 * weights.length; i++) {
      weights[i / 3][i % 3] = (float) fit.getEntry(i / 3, i % 3);
    }
    return new Encoder.Colouring(Arrays.copyOf(weights, count), weights[count]);
  }

  private static Encoder.Colouring falseColours(int components) {
    float[][] weights = new float[components][3];
    IntStream.range(0, 3).forEach(colour -> weights[colour % components][colour] = TINT);
    return new Encoder.Colouring(weights, new float[] {GREY, GREY, GREY});
  }
}
