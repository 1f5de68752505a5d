package org.spectralmargins.margin.map;

import java.util.List;
import java.util.function.DoublePredicate;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.learn.model.Prediction;
import org.spectralmargins.polarimetry.PixelOperator;
import org.spectralmargins.spectral.Tissue;

/**
 * What each place of an image is: its ground, and the probability of each class.
 *
 * @param cellPx the image's pixels in the side of a cell
 * @param overview a colour picture with one pixel a cell
 */
public record ClassMap(
    Extent extent, double cellPx, Tissue tissue, Cube overview, Prediction prediction) {

  /** One class on the cells, NaN where nothing was classified. */
  public Cube probability(int label) {
    Cube chosen = prediction.probabilities().select(label);
    return chosen.withMetadata(chosen.metadata().derive(List.of(Channel.named("probability"))));
  }

  /** The cells in which the probability of a class passes a test. */
  public Mask where(int label, DoublePredicate test) {
    return Mask.where(probability(label), (p, cell) -> test.test(p[0][cell]));
  }

  /** The most probable class of each cell of tissue, counted from 1; 0 elsewhere. */
  public Cube likeliest() {
    Cube all = prediction.probabilities().without(tissue.present().inverse());
    SampleType type = all.channelCount() < 256 ? SampleType.UINT8 : SampleType.UINT16;
    Metadata metadata = all.metadata().derive(List.of(Channel.named("class")));
    return PixelOperator.apply(
        all,
        metadata.withEncoding(Encoding.of(type)),
        () ->
            (in, out, count) -> {
              for (int i = 0; i < count; i++) {
                int best = 0;
                for (int c = 1; c < in.length; c++) {
                  best = in[c][i] > in[best][i] ? c : best;
                }
                out[0][i] = Float.isNaN(in[0][i]) ? 0 : best + 1;
              }
            });
  }

  /** A cube of cells at the image's own size, lazily. */
  public Cube atFullSize(Cube cells) {
    Cube full = Resize.nearest(cells, cellPx, extent.width(), extent.height());
    return full.withMetadata(full.metadata().withPixelSizeUm(extent.pixelSizeUm()));
  }
}
