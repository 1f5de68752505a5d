package org.spectralmargins.commands.learn;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.ImageSource;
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
public final class TrainClassifier extends TrainingCommand {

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
      label = "Save model as",
      description = "The model file to write, a .zip.",
      style = FileWidget.SAVE_STYLE,
      persist = false)
  private File output;

  @Override
  public Results execute(Session session) {
    PatientSplit split = PatientSplit.of(slides(session).countingAs(positive), seed());
    TrainingReport report = new TrainingReport(session::showLive);
    Training training =
        training(split, split.dataset().requirePositive(positive), session, report::add);
    Output file = session.outputFile(output);
    ClassifierKind kind =
        configured(
            ClassifierKind.withKey(model).orElseThrow(),
            session,
            split.dataset(),
            Path.of(file.path() + ".checkpoint"));
    ModelCard card = file.produce(path -> training.run(kind, path));
    session.frontend().suggest(DetectMargins.class, "model", file.path());

    return Results.of(report.summary(card), TrainingReport.notes(card));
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
