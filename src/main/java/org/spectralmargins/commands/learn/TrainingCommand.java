package org.spectralmargins.commands.learn;

import java.io.File;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.widget.FileWidget;
import org.spectralmargins.augment.Preset;
import org.spectralmargins.commands.api.Help;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.learn.ClassifierKind;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.data.PatientSplit;
import org.spectralmargins.learn.pixels.method.PixelMethod;
import org.spectralmargins.network.NetworkOptions;
import org.spectralmargins.network.Precision;
import org.spectralmargins.network.Size;
import org.spectralmargins.network.huggingface.Hub;

/** A command that trains classifiers, with every key that says how. */
abstract class TrainingCommand extends FeatureCommand {
  private static final String AUTO = "auto";

  @Parameter(
      label = "Patch (pixels)",
      description =
          "The side of a patch, which sets how much a network sees and how fine its map is. By"
              + " default it follows the pixel size, the images and the labels.",
      required = false,
      min = "4",
      max = "2048")
  private @Nullable Integer patch;

  @Parameter(
      label = "Epochs",
      description =
          "How long to train. By default compact follows the data; the published networks take 15,"
              + " and mlp and cnn1d 100.",
      required = false,
      min = "1",
      max = "10000")
  private @Nullable Integer epochs;

  @Parameter(
      label = "Network size",
      description =
          "For timesformer, convnext and vit. Base is the published size; auto is tiny, or that of"
              + " the pretrained weights.",
      choices = {AUTO, "tiny", "small", "base"},
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private String size = AUTO;

  @Parameter(
      label = "Bands",
      description = "What the network sees. With auto, vit sees RGB and the others all bands.",
      choices = {AUTO, "all", "rgb"},
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private String bands = AUTO;

  @Parameter(
      label = "Bands a frame",
      description = "For timesformer. By default 3.",
      required = false,
      min = "1",
      max = "64",
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private @Nullable Integer frameBands;

  @Parameter(
      label = "Input side (pixels)",
      description =
          "The side to which a patch is resized, a multiple of 16. By default it follows the size.",
      required = false,
      min = "16",
      max = "1024",
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private @Nullable Integer side;

  @Parameter(
      label = "Pretrained weights",
      description = Help.WEIGHTS,
      style = FileWidget.DIRECTORY_STYLE,
      required = false,
      persist = false)
  private @Nullable File weights;

  @Parameter(
      label = "Freeze the weights",
      description = Help.FROZEN,
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private boolean frozen;

  @Parameter(
      label = "Augmentation",
      description = "The preset of RandAugment. Published is not for compact.",
      choices = {"default", "published", "none"},
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private String augment = "default";

  @Parameter(
      label = "Batch",
      description =
          "The patches in a step. By default 16, or 64 for RGB; compact takes 7 to 27 tiles.",
      required = false,
      min = "1",
      max = "4096",
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private @Nullable Integer batch;

  @Parameter(
      label = "Learning rate",
      description = "At its highest. By default 0.001, or 0.015 for compact.",
      required = false,
      min = "0",
      max = "1",
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private @Nullable Double rate;

  @Parameter(
      label = "Steps an epoch",
      description = "By default one pass through the patches, but at least 100; 100 for compact.",
      required = false,
      min = "1",
      max = "100000",
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private @Nullable Integer steps;

  @Parameter(
      label = "Precision",
      description = Help.PRECISION,
      choices = {"fp32", "bf16"},
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private String precision = "fp32";

  @Parameter(
      label = "Tree depth",
      description = "For tree: the most questions on the way to a leaf.",
      min = "1",
      max = "64",
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private int depth = PixelMethod.PUBLISHED_DEPTH;

  @Parameter(label = "Seed", description = Help.SEED, attrs = @Attr(name = Option.RARE))
  private int seed = 1;

  /** A kind with these keys. Without a folder for its checkpoints, its runs cannot be resumed. */
  final ClassifierKind configured(
      ClassifierKind kind, Session session, Dataset slides, @Nullable Path checkpoints) {
    return networkOptions(session).applyTo(configure(kind, depth, session, slides), checkpoints);
  }

  final Training training(
      PatientSplit split, int positive, Session session, Consumer<Training.Epoch> onEpoch) {
    return new Training(
        split, positive, optional(patch), optional(epochs), seed, session.progress(), onEpoch);
  }

  final int seed() {
    return seed;
  }

  /** Null for none. */
  static Hub.@Nullable Found weights(@Nullable File given, Session session) {
    if (given == null) {
      return null;
    }
    Hub.Found found = new Hub(System.getenv()).find(given.toPath(), session.progress());
    session.readFolder(found.folder());
    return found;
  }

  private NetworkOptions networkOptions(Session session) {
    return new NetworkOptions(
        size.equals(AUTO) ? null : Size.valueOf(size.toUpperCase(Locale.ROOT)),
        bands.equals(AUTO) ? null : bands.equals("rgb"),
        frameBands,
        side,
        weights(weights, session),
        frozen,
        Preset.named(augment),
        batch,
        rate,
        steps,
        Precision.named(precision));
  }
}
