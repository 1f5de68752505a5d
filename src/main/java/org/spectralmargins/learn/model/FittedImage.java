package org.spectralmargins.learn.model;

import java.util.Arrays;
import java.util.List;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.spectral.BandAxis;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.spectral.Levels;
import org.spectralmargins.spectral.Projection;
import org.spectralmargins.spectral.Tissue;

/**
 * An image that a model can read.
 *
 * @param values the image, with blank glass at 1
 * @param stored the image's metadata as it was opened
 * @param bands for each of the model's bands, a weight for each of the image's channels
 * @param patchPx the side of a patch in the image's pixels
 */
public record FittedImage(
    Cube values, Metadata stored, double[][] bands, int patchPx, int inputSide, boolean unclipped) {
  /** The channels that follow the features in {@link #features}. */
  public static final int COLOR_CHANNELS = 3;

  private static final double MOST_GAP_NM = 10;

  /** The image's pixels in the side of one that the model sees. */
  public double step() {
    return (double) patchPx / inputSide;
  }

  /**
   * The image as the model sees it, lazily: its features and then red, green and blue, at a size
   * where a patch is {@code inputSide} wide.
   *
   * <p>Interpolating bands, projecting them and resizing are all linear. So the first two fold into
   * one matrix, which is applied between the cheap and the dear half of resizing, and the
   * calibrated cube never exists.
   *
   * @param projection for each feature, a weight for each of the model's bands
   */
  public Cube features(double[][] projection) {
    double[][] weights = new double[projection.length][values.channelCount()];
    for (int feature = 0; feature < weights.length; feature++) {
      for (int band = 0; band < bands.length; band++) {
        for (int channel = 0; channel < bands[band].length; channel++) {
          weights[feature][channel] += projection[feature][band] * bands[band][channel];
        }
      }
    }
    List<Channel> outputs = Channel.allNumbered(weights.length);
    Projection both = new Projection(outputs, weights).and(Colors.projection(stored));
    Cube fewerRows = Resize.downColumns(unclipped ? values : Levels.clipped(values), step());
    return Resize.acrossRows(both.applyUnlimited(fewerRows, mostGap()), step());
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

  /**
   * The colours of a block of {@link #features}, averaged into the cells of a {@link Tissue} map.
   */
  public Cube colorCells(Region block, float[][] planes) {
    int cellSide = cellSide();
    float[][] cells = new float[COLOR_CHANNELS][];
    Arrays.setAll(
        cells,
        c ->
            Tissue.cellMeans(
                planes[planes.length - COLOR_CHANNELS + c],
                block.width(),
                block.height(),
                cellSide));
    return Cube.of(
        Resize.length(block.width(), cellSide),
        Resize.length(block.height(), cellSide),
        cellMetadata(),
        cells);
  }

  /** For red, green and blue on the cells of a {@link Tissue} map. */
  public Metadata cellMetadata() {
    return stored
        .deriveRgb()
        .withEncoding(Encoding.FLOAT)
        .withPixelSizeUm(stored.pixelSizeUm() * cellPx());
  }

  /** The pixels of {@link #features} in the side of a cell of a {@link Tissue} map. */
  public int cellSide() {
    return inputSide / Tissue.CELLS_PER_PATCH;
  }

  /** The image's pixels in the side of a cell of a {@link Tissue} map. */
  public double cellPx() {
    return (double) patchPx / Tissue.CELLS_PER_PATCH;
  }
}
