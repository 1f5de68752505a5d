package org.spectralmargins.network.published;

import java.util.Objects;
import java.util.Optional;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.network.Architecture;
import org.spectralmargins.network.Features;
import org.spectralmargins.network.NetworkOptions;
import org.spectralmargins.network.Size;
import org.spectralmargins.network.huggingface.HuggingFaceFolder;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.spectral.ground.Tissue;

/**
 * A network and its input, as the options, the pretrained weights and the first slide settle them.
 */
record Design(
    Architecture architecture,
    int side,
    Features features,
    Optional<HuggingFaceFolder> pretrained,
    int batch) {
  private static final int BATCH = 16;
  private static final int RGB_BATCH = 64;

  static Design of(String kind, NetworkOptions options, Cube image) {
    Optional<HuggingFaceFolder> pretrained =
        Optional.ofNullable(options.weights()).map(found -> new HuggingFaceFolder(found.folder()));
    refuseIf(
        options.size() != null && pretrained.isPresent(),
        "Pretrained weights bring their own size; leave \"size\" at auto.");
    Size size = Objects.requireNonNullElse(options.size(), Size.TINY);
    Architecture architecture =
        pretrained.map(HuggingFaceFolder::architecture).orElse(size.of(kind));
    String source = options.weights() == null ? "" : options.weights().source();
    refuseIf(
        !architecture.kind().equals(kind),
        "%s holds a %s, not a %s.".formatted(source, architecture.kind(), kind));
    refuseIf(!architecture.classifiesPatches(), source + " serves only as the encoder of compact.");
    if (options.frameBands() != null) {
      refuseIf(
          !kind.equals("timesformer"), "Only timesformer has frames; leave out \"frame_bands\".");
      architecture = ((Architecture.Transformer) architecture).withFrameBands(options.frameBands());
    }
    int side =
        Objects.requireNonNullElseGet(
            options.side(), () -> pretrained.map(HuggingFaceFolder::side).orElse(size.side()));
    refuseIf(
        side % Tissue.CELLS_PER_PATCH != 0 || side < architecture.stridePx(),
        "Set \"side\" to a multiple of %s that is at least %s; it is %s."
            .formatted(Tissue.CELLS_PER_PATCH, architecture.stridePx(), side));
    boolean rgb = Objects.requireNonNullElse(options.rgb(), kind.equals("vit"));
    Features features = rgb ? Features.colorsOf(image) : Features.bandsOf(image);
    int batch =
        Objects.requireNonNullElse(
            options.batch(), Colors.isPicture(features.metadata()) ? RGB_BATCH : BATCH);
    return new Design(architecture, side, features, pretrained, batch);
  }

  /** The bytes of one patch. */
  long patchBytes() {
    return (long) Float.BYTES * side * side * features.count();
  }

  private static void refuseIf(boolean isWrong, String message) {
    if (isWrong) {
      throw new BadInputException(message);
    }
  }
}
