package org.spectralmargins.commands.learn;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.Help;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.commands.api.ReadingCommand;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.margins.DetectMargins;
import org.spectralmargins.io.Output;
import org.spectralmargins.io.Table;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.network.Precision;
import org.spectralmargins.network.imported.ImportedClasses;
import org.spectralmargins.network.imported.ModelImport;

@Plugin(
    type = Command.class,
    visible = false,
    name = "import-model",
    label = "Import Model...",
    description =
        "Wraps a classifier that was trained elsewhere as a model file that Detect Margins runs.")
public final class ImportModel extends ReadingCommand {
  @Parameter(
      label = "Network folder",
      description =
          "A Hugging Face folder of a TimeSformer, ViT or ConvNeXt classifier, or a TensorFlow"
              + " SavedModel.",
      style = FileWidget.DIRECTORY_STYLE)
  private File input;

  @Parameter(
      label = "Example image",
      description =
          "An image with the bands and pixel size that the network expects. In Fiji, empty for the"
              + " active image.",
      required = false,
      persist = false)
  private @Nullable ImageSource like;

  @Parameter(
      label = "Patch (pixels)",
      description =
          "The side of a patch on that image. By default the side of the network's input.",
      required = false,
      min = "4",
      max = "2048")
  private @Nullable Integer patch;

  @Parameter(
      label = "Classes",
      description =
          "Names for the network's classes, in its order and separated by commas. By default its"
              + " own.",
      required = false,
      persist = false)
  private @Nullable String classes;

  @Parameter(
      label = "Positive class",
      description = "The class to outline. By default the second of two.",
      required = false,
      persist = false)
  private @Nullable String positive;

  @Parameter(
      label = "Outputs",
      description = "What a SavedModel gives. With auto, trial patches tell.",
      choices = {"auto", "probabilities", "logits"},
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private String scores = "auto";

  @Parameter(
      label = "Precision",
      description = Help.PRECISION,
      choices = {"fp32", "bf16"},
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private String precision = "fp32";

  @Parameter(
      label = "Save model as",
      description = "The model file to write, a .zip.",
      style = FileWidget.SAVE_STYLE,
      persist = false)
  private File output;

  @Override
  public Results execute(Session session) {
    List<String> names = classes == null ? List.of() : List.of(classes.split("\\s*,\\s*", -1));
    ModelImport importer =
        new ModelImport(
            session.image(like),
            FeatureCommand.optional(patch),
            new ImportedClasses(names, positive),
            ModelImport.Scores.valueOf(scores.toUpperCase(Locale.ROOT)),
            Precision.named(precision),
            session.progress());
    Path source = session.readFolder(input.toPath());
    Output file = session.outputFile(output);
    ModelImport.Result result = file.produce(path -> importer.run(source, path));
    session.frontend().suggest(DetectMargins.class, "model", file.path());
    ModelCard card = result.card();
    Table summary =
        Table.row()
            .with("model", card.kind())
            .with("classes", String.join("; ", card.classes()))
            .with("positive", card.positive())
            .with("patch", card.input().patchPx())
            .with("channels", card.projection().length)
            .table();
    return Results.of(summary, result.notes());
  }
}
