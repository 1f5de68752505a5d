package org.spectralmargins.network.published;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.augment.Preset;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.learn.ClassifierKind;
import org.spectralmargins.network.Precision;

/**
 * What the user may choose of a published network and its training. Null leaves a choice to the
 * network's kind, its pretrained weights or the published protocol.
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
    @Nullable Path weights,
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
   * The kind with these options. Other kinds than the published ones take none.
   *
   * @param checkpoints a folder in which a run can outlast its process
   */
  public ClassifierKind applyTo(ClassifierKind kind, Path checkpoints) {
    if (kind instanceof PublishedKind) {
      return new PublishedKind(kind.key(), this, checkpoints);
    }
    if (!equals(DEFAULTS)) {
      throw new BadInputException(
          "The keys size, bands, frame_bands, side, weights, frozen, augment, batch, rate, steps and precision are for timesformer, convnext and vit, not for %s."
              .formatted(kind.key()));
    }
    return kind;
  }
}
