package org.spectralmargins.network;

import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.augment.Preset;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.learn.ClassifierKind;
import org.spectralmargins.network.huggingface.Hub;

/**
 * What the user may choose of a network and its training. Null leaves a choice to the network's
 * kind, its pretrained weights or its schedule.
 *
 * @param rgb whether it sees the synthesised colours, and not the bands
 * @param weights a Hugging Face folder to start from
 * @param steps in an epoch
 */
public record NetworkOptions(
    @Nullable Size size,
    @Nullable Boolean rgb,
    @Nullable Integer frameBands,
    @Nullable Integer side,
    Hub.@Nullable Found weights,
    boolean frozen,
    Preset augment,
    @Nullable Integer batch,
    @Nullable Double rate,
    @Nullable Integer steps,
    Precision precision) {
  public static final NetworkOptions DEFAULTS =
      new NetworkOptions(
          null, null, null, null, null, false, Preset.DEFAULT, null, null, null, Precision.FP32);

  /**
   * The kind with these options. Only networks take any.
   *
   * @param checkpoints a folder in which a run can outlast its process
   */
  public ClassifierKind applyTo(ClassifierKind kind, @Nullable Path checkpoints) {
    if (frozen && weights == null) {
      throw new BadInputException("\"frozen\" needs pretrained \"weights\".");
    }
    if (kind instanceof NetworkKind network) {
      return network.with(this, checkpoints);
    }
    requireNoDesign(kind.key());
    if (!equals(DEFAULTS)) {
      throw new BadInputException(
          "The keys weights, augment, batch, rate and steps are for networks, not for %s."
              .formatted(kind.key()));
    }
    return kind;
  }

  /** Refuses the choices that only the published networks offer. */
  public void requireNoDesign(String kind) {
    if (Stream.of(size, rgb, frameBands, side).anyMatch(Objects::nonNull)
        || precision != Precision.FP32
        || augment == Preset.PUBLISHED) {
      throw new BadInputException(
          "The keys size, bands, frame_bands, side and precision, and the published augmentation, are for timesformer, convnext and vit, not for %s."
              .formatted(kind));
    }
  }
}
