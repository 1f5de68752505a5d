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
import org.spectralmargins.image.Resize;
import org.spectralmargins.image.SparseSample;
import org.spectralmargins.learn.model.DenseCard;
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
    ModelInput bands = ModelInput.like(image, patchPx, side);
    PixelInput pixels = PixelInput.like(image, PixelOptions.DEFAULTS);
    boolean isMueller = pixels.set().isMueller();
    List<String> names = isMueller ? pixels.names() : bands.channels();
    return new DenseInput(
        new ModelInput(
            names,
            isMueller ? null : bands.wavelengthsNm(),
            bands.pixelSizeUm(),
            !isMueller && bands.counts(),
            patchPx,
            side,
            true,
            bands.quantity()),
        isMueller ? pixels : null,
        !isMueller && !isSigned(image),
        MatrixUtils.createRealIdentityMatrix(names.size()).getData(),
        new double[names.size()]);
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
      projected = ofMatrices(mueller.fit(image, model), bands.patchPxOn(image, model));
    } else {
      FittedImage fitted = bands.fit(image, model);
      projected =
          absorbance ? fitted.projectedAbsorbance(projection) : fitted.projected(projection);
    }
    return projected.centred(means);
  }

  private ModelImage ofMatrices(ModelImage elements, int patchPx) {
    double step = (double) patchPx / bands.inputSide();
    Projection components = new Projection(Channel.allNumbered(projection.length), projection);
    Cube seen =
        Fork.of(
            Resize.of(elements.seen(), step),
            List.of(
                binned -> components.applyUnlimited(elements.withSeen(binned).features(), 0),
                binned -> elements.withSeen(binned).looks()));
    return new ModelImage(
        seen,
        projection.length,
        step,
        bands.inputSide() / Tissue.CELLS_PER_PATCH,
        elements.ground(),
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
