package org.spectralmargins.commands.learn;

import java.io.File;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.Help;
import org.spectralmargins.commands.api.MarginsCommand;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.commands.margins.DetectMargins;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.Output;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.learn.ClassifierKind;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.data.DatasetFile;
import org.spectralmargins.learn.data.PatientSplit;
import org.spectralmargins.learn.data.Slide;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.report.TrainingReport;

@Plugin(
    type = Command.class,
    name = "train",
    label = "Train Classifier...",
    description =
        "Trains a classifier on labelled slides and saves it as a model file. In Fiji, the open"
            + " image and its named ROIs are enough.")
public final class TrainClassifier extends MarginsCommand {
  @Parameter(
      label = "Dataset",
      description =
          "A CSV with the columns image, labels and patient. In Fiji, empty for the active image"
              + " and the ROIs in the ROI Manager, each named after its class.",
      required = false,
      persist = false)
  private @Nullable File dataset;

  @Parameter(
      label = "Positive class",
      description = "The class that Detect Margins will outline, such as Tumour.",
      required = false)
  private @Nullable String positive;

  @Parameter(label = "Classifier", description = "The kind of classifier.", choices = "compact")
  private String model = "compact";

  @Parameter(
      label = "Patch (pixels)",
      description =
          "The side of a patch. By default it follows the images and labels; 250 for fields of 2000"
              + " pixels.",
      required = false,
      min = "4",
      max = "2048")
  private @Nullable Integer patch;

  @Parameter(
      label = "Epochs",
      description = "How long to train. By default 15, of 3200 patches each.",
      required = false,
      min = "1",
      max = "10000")
  private @Nullable Integer epochs;

  @Parameter(label = "Seed", description = Help.SEED)
  private int seed = 1;

  @Parameter(
      label = "Save model as",
      description = "The model file to write, a .zip.",
      style = FileWidget.SAVE_STYLE,
      persist = false)
  private File output;

  @Override
  public Results execute(Session session) {
    PatientSplit split = PatientSplit.of(slides(session), seed);
    TrainingReport report =
        new TrainingReport(chart -> session.frontend().showLive(new View.Curves(chart)));
    Training training =
        new Training(
            split,
            split.dataset().requirePositive(positive),
            patch == null ? OptionalInt.empty() : OptionalInt.of(patch),
            epochs == null ? OptionalInt.empty() : OptionalInt.of(epochs),
            seed,
            session.progress(),
            report::add);
    Output file = session.outputFile(output);
    ModelCard card =
        file.produce(path -> training.run(ClassifierKind.withKey(model).orElseThrow(), path));
    session.frontend().suggest(DetectMargins.class, "model", file.path());

    return Results.of(report.summary(card), TrainingReport.notes(card));
  }

  private Dataset slides(Session session) {
    if (dataset != null) {
      return DatasetFile.read(dataset.toPath(), session::read);
    }
    Labels labels =
        session
            .labels(null)
            .orElseThrow(
                () ->
                    new BadInputException(
                        "There is nothing to train on: give \"dataset\" or, in Fiji, add named ROIs"
                            + " to the ROI Manager."));
    return new Dataset(labels.source(), List.of(Slide.of(session.image(null), labels)));
  }
}
