package org.spectralmargins.network.dense;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.linear.MatrixUtils;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.augment.Components;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Fork;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.SparseSample;
import org.spectralmargins.learn.model.DenseCard;
import org.spectralmargins.learn.model.FeatureSet;
import org.spectralmargins.learn.model.FittedImage;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.ModelImage;
import org.spectralmargins.learn.model.ModelInput;
import org.spectralmargins.learn.model.PixelCard;
import org.spectralmargins.learn.pixels.MuellerGround;
import org.spectralmargins.learn.pixels.PixelInput;
import org.spectralmargins.learn.pixels.PixelOptions;
import org.spectralmargins.spectral.Projection;
import org.spectralmargins.spectral.ground.Tissue;

/**
 * What a dense network is shown of an image: a few components of its channels, each with a mean of
 * zero.
 *
 * @param mueller how to get the channels of a Mueller image; null for the bands of a cube
 * @param absorbance whether the bands are turned into absorbance first
 * @param projection for each component, a weight for each channel
 */
record DenseInput(
    ModelInput bands,
    @Nullable PixelInput mueller,
    boolean absorbance,
    double[][] projection,
    double[] means) {

  /** Transmittance is this far below zero only in stray samples. */
  private static final double NEGATIVE = -0.05;

  private static final double MOST_NEGATIVE_SHARE = 0.05;

  /** Every channel of an image, as it is. */
  static DenseInput like(Cube image, int patchPx) {
    int side = DenseScale.inputSide(patchPx);
    PixelInput pixels = PixelInput.like(image, PixelOptions.DEFAULTS);
    ModelInput bands = pixels.bands();
    boolean isMueller = pixels.set().isMueller();
    double pixelSizeUm = image.metadata().pixelSizeUm();
    int count = bands.channels().size();
    return new DenseInput(
        new ModelInput(
            bands.channels(),
            bands.wavelengthsNm(),
            Double.isNaN(pixelSizeUm) ? null : pixelSizeUm,
            bands.counts(),
            patchPx,
            side,
            true,
            bands.quantity()),
        isMueller ? pixels : null,
        !isMueller && !isSigned(image),
        MatrixUtils.createRealIdentityMatrix(count).getData(),
        new double[count]);
  }

  static DenseInput of(ModelCard card, DenseCard dense) {
    return new DenseInput(
        card.input(),
        card.isForMueller() ? PixelInput.of(card) : null,
        dense.absorbance(),
        card.projection(),
        dense.means());
  }

  /** The channels that the components are made of. */
  Metadata describe(Cube image) {
    return mueller == null
        ? ModelInput.bandsOf(image)
        : Metadata.of(image.name(), Channel.allNumbered(means.length));
  }

  /** What the card says of a Mueller image, given the pixels that the network learned from. */
  @Nullable PixelCard muellerCard(Spectra learned, int classes) {
    return mueller == null
        ? null
        : new PixelCard(
            mueller.set(),
            mueller.illuminationNm(),
            MuellerGround.dimmestFor(learned.brightness()),
            new int[classes],
            0);
  }

  DenseInput reducedTo(Components components) {
    return new DenseInput(bands, mueller, absorbance, components.weights(), components.means());
  }

  /**
   * Checks an image, and works out its components lazily.
   *
   * @param model what messages call the model
   */
  ModelImage see(Cube image, String model) {
    ModelImage projected;
    if (mueller != null) {
      double step = (double) bands.patchPxOn(image, model) / bands.inputSide();
      projected =
          projected(
              mueller.ofMatrices(image, model, step, bands.inputSide() / Tissue.CELLS_PER_PATCH));
    } else {
      FittedImage fitted = bands.fit(image, model);
      projected =
          absorbance ? fitted.projectedAbsorbance(projection) : fitted.projected(projection);
    }
    return projected.centred(means);
  }

  /** Whether a turned or mirrored image has the same components in its turned places. */
  boolean mayTurn() {
    return absorbance || (mueller != null && mueller.set() == FeatureSet.INVARIANT);
  }

  private ModelImage projected(ModelImage maps) {
    Projection components = new Projection(Channel.allNumbered(projection.length), projection);
    Cube seen =
        Fork.of(
            maps.seen(),
            List.of(
                held -> components.applyUnlimited(maps.withSeen(held).features(), 0),
                held -> maps.withSeen(held).looks()));
    return new ModelImage(
        seen,
        projection.length,
        maps.stepPx(),
        maps.finestCellSide(),
        maps.ground(),
        new double[0]);
  }

  /** Such as principal components or derived maps, which have no absorbance. */
  private static boolean isSigned(Cube image) {
    SparseSample sample = new SparseSample(image.values(), 64);
    return image.metadata().quantity().isPresent()
        || (!image.metadata().hasWavelengths()
            && Arrays.stream(image.metadata().usableChannels())
                .anyMatch(channel -> sample.shareBelow(channel, NEGATIVE) > MOST_NEGATIVE_SHARE));
  }
}
