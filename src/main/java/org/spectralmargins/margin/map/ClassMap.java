package org.spectralmargins.margin.map;

import java.util.List;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Encoding;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.PixelOperator;
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.SampleType;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.learn.model.Prediction;
import org.spectralmargins.spectral.ground.Tissue;

/**
 * What each place of an image is: its ground, and the probability of each class.
 *
 * @param cellPx the image's pixels in the side of a cell
 * @param overview a colour picture with one pixel a cell
 * @param disowned the cells that were classified, but turned out to be of no class
 */
public record ClassMap(
    Extent extent,
    double cellPx,
    Tissue tissue,
    Cube overview,
    Prediction prediction,
    Mask disowned) {

  /** Every class on the cells, NaN where nothing was classified or assessed. */
  public Cube probabilities() {
    return prediction.probabilities().without(tissue.unknown().or(disowned));
  }

  /** One class of the same. */
  public Cube probability(int label) {
    Cube chosen = probabilities().select(label);
    return chosen.withMetadata(chosen.metadata().derive(List.of(Channel.named("probability"))));
  }

  /** The assessed cells in which the probability of a class reaches a threshold. */
  public Mask where(int label, double threshold) {
    return suspected(label, threshold).minus(tissue.unknown());
  }

  /** The same with the unfamiliar cells that the model takes for that class all the same. */
  public Mask suspected(int label, double threshold) {
    Cube chosen = prediction.probabilities().select(label);
    return Mask.where(chosen, (p, cell) -> p[0][cell] >= threshold).minus(disowned);
  }

  /** The most probable class of each cell of tissue, counted from 1; 0 elsewhere. */
  public Cube likeliest() {
    Cube all = prediction.probabilities().without(tissue.known().inverse().or(disowned));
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
