package org.spectralmargins.learn.model;

import java.util.Arrays;
import java.util.List;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Fork;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Resize;
import org.spectralmargins.spectral.BandAxis;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.spectral.Levels;
import org.spectralmargins.spectral.Projection;
import org.spectralmargins.spectral.ground.Tissue;
import org.spectralmargins.spectral.stain.Absorbance;

/**
 * A cube whose bands and pixel size suit a model.
 *
 * @param values the image, with blank glass at 1
 * @param stored the image's metadata as it was opened
 * @param bands for each of the model's bands, a weight for each of the image's channels
 * @param patchPx the side of a patch in the image's pixels
 */
public record FittedImage(
    Cube values, Metadata stored, double[][] bands, int patchPx, int inputSide, boolean unclipped) {

  private static final double MOST_GAP_NM = 10;

  /** The image's pixels in the side of one that the model sees. */
  public double step() {
    return (double) patchPx / inputSide;
  }

  /**
   * The projected bands, at a size where a patch is {@code inputSide} wide.
   *
   * <p>Interpolating bands, projecting them and resizing are all linear. So the first two fold into
   * one matrix, which is applied between the cheap and the dear half of resizing, and the
   * calibrated cube never exists.
   *
   * @param projection for each feature, a weight for each of the model's bands
   */
  public ModelImage projected(double[][] projection) {
    Projection both = folded(projection).and(Colors.projection(stored));
    Cube fewerRows =
        Resize.downColumns(
            unclipped || stored.quantity().isPresent() ? values : Levels.clipped(values), step());
    return seen(
        Resize.acrossRows(both.applyUnlimited(fewerRows, mostGap()), step()),
        Arrays.stream(projection).mapToDouble(row -> Arrays.stream(row).sum()).toArray());
  }

  /** The same of the bands' absorbance, which is taken after the pixels have been binned. */
  public ModelImage projectedAbsorbance(double[][] projection) {
    Projection features = folded(projection);
    Projection colors = Colors.projection(stored);
    return seen(
        Fork.of(
            Resize.of(values, step()),
            List.of(
                binned -> features.applyUnlimited(Absorbance.of(binned), mostGap()),
                binned -> colors.applyUnlimited(binned, mostGap()))),
        new double[projection.length]);
  }

  private ModelImage seen(Cube featuresAndColors, double[] glass) {
    return new ModelImage(
        featuresAndColors,
        glass.length,
        step(),
        inputSide / Tissue.CELLS_PER_PATCH,
        Ground.of(stored),
        glass);
  }

  /** From the image's own channels to the features. */
  private Projection folded(double[][] projection) {
    double[][] weights = new double[projection.length][values.channelCount()];
    for (int feature = 0; feature < weights.length; feature++) {
      for (int band = 0; band < bands.length; band++) {
        for (int channel = 0; channel < bands[band].length; channel++) {
          weights[feature][channel] += projection[feature][band] * bands[band][channel];
        }
      }
    }
    return new Projection(Channel.allNumbered(weights.length), weights);
  }

  /** A classifier reads fine differences between bands, and a wider gap, filled in, misleads it. */
  private int mostGap() {
    if (!stored.hasWavelengths()) {
      return 1;
    }
    BandAxis axis = new BandAxis(stored);
    double spacingNm = (axis.lastNm() - axis.firstNm()) / (axis.wavelengthsNm().length - 1);
    return Math.max(1, (int) (MOST_GAP_NM / spacingNm));
  }
}
