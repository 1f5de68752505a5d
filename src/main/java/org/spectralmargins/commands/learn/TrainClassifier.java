package org.spectralmargins.commands.learn;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.augment.Preset;
import org.spectralmargins.commands.api.Help;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.margins.DetectMargins;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.Output;
import org.spectralmargins.learn.ClassifierKind;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.data.PatientSplit;
import org.spectralmargins.learn.data.Slide;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.pixels.method.PixelMethod;
import org.spectralmargins.network.NetworkOptions;
import org.spectralmargins.network.Precision;
import org.spectralmargins.network.Size;
import org.spectralmargins.report.TrainingReport;
import org.spectralmargins.windows.Drawings;

@Plugin(
    type = Command.class,
    visible = false,
    name = "train",
    label = "Train Classifier...",
    description =
        "Trains a classifier on labelled slides and saves it as a model file. In Fiji, the open"
            + " image and its named ROIs are enough.")
public final class TrainClassifier extends FeatureCommand {
  private static final String AUTO = "auto";

  @Parameter(
      label = "Dataset",
      description =
          "A CSV with the columns image, labels and patient. In Fiji, empty for the ROIs in the ROI"
              + " Manager, each named after its class, on the images that they were drawn on.",
      required = false,
      persist = false)
  private @Nullable File dataset;

  @Parameter(
      label = "Positive class",
      description = "The class that Detect Margins will outline, such as Tumour.",
      required = false)
  private @Nullable String positive;

  @Parameter(
      label = "Classifier",
      description =
          "The kind of classifier. Compact maps all of an image at once, the next three look at"
              + " patches, and the others at single pixels.",
      choices = {"compact", "timesformer", "convnext", "vit", "tree", "mlp", "cnn1d"})
  private String model = "compact";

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
          "For timesformer, convnext and vit. Base"
              + " is the published size; auto is tiny, or that of the pretrained weights.",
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
      description = "A Hugging Face folder to start from, with config.json and model.safetensors.",
      style = FileWidget.DIRECTORY_STYLE,
      required = false,
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private @Nullable File weights;

  @Parameter(
      label = "Freeze the backbone",
      description = "Trains only the last layer on top of the pretrained weights.",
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
      description = DEPTH,
      min = "1",
      max = "64",
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private int depth = PixelMethod.PUBLISHED_DEPTH;

  @Parameter(label = "Seed", description = Help.SEED, attrs = @Attr(name = Option.RARE))
  private int seed = 1;

  @Parameter(
      label = "Save model as",
      description = "The model file to write, a .zip.",
      style = FileWidget.SAVE_STYLE,
      persist = false)
  private File output;

  @Override
  public Results execute(Session session) {
    PatientSplit split = PatientSplit.of(slides(session).countingAs(positive), seed);
    TrainingReport report = new TrainingReport(session::showLive);
    Training training =
        new Training(
            split,
            split.dataset().requirePositive(positive),
            optional(patch),
            optional(epochs),
            seed,
            session.progress(),
            report::add);
    Output file = session.outputFile(output);
    ClassifierKind kind =
        networkOptions(session)
            .applyTo(
                configure(
                    ClassifierKind.withKey(model).orElseThrow(), depth, session, split.dataset()),
                Path.of(file.path() + ".checkpoint"));
    ModelCard card = file.produce(path -> training.run(kind, path));
    session.frontend().suggest(DetectMargins.class, "model", file.path());

    return Results.of(report.summary(card), TrainingReport.notes(card));
  }

  private NetworkOptions networkOptions(Session session) {
    return new NetworkOptions(
        size.equals(AUTO) ? null : Size.valueOf(size.toUpperCase(Locale.ROOT)),
        bands.equals(AUTO) ? null : bands.equals("rgb"),
        frameBands,
        side,
        weights == null ? null : session.readFolder(weights.toPath()).toAbsolutePath().normalize(),
        frozen,
        Preset.named(augment),
        batch,
        rate,
        steps,
        Precision.named(precision));
  }

  private Dataset slides(Session session) {
    if (dataset != null) {
      return session.dataset(dataset);
    }
    List<Drawings.Labelled> drawn = session.drawings().forTraining();
    if (drawn.isEmpty()) {
      throw new BadInputException(
          "There is nothing to train on: give \"dataset\" or, in Fiji, add named ROIs to the ROI"
              + " Manager.");
    }
    List<Slide> slides =
        drawn.stream()
            .map(each -> Slide.of(session.image(new ImageSource(each.window())), each.labels()))
            .toList();
    session
        .progress()
        .announce(
            "The labels are those of %s."
                .formatted(
                    slides.stream()
                        .map(slide -> slide.image().name())
                        .collect(Collectors.joining(" and "))));
    return new Dataset(drawn.get(0).labels().source(), slides);
  }
}
