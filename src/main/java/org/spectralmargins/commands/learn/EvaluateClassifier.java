package org.spectralmargins.commands.learn;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.Suggestion;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.evaluation.CrossValidation;
import org.spectralmargins.evaluation.Evaluation;
import org.spectralmargins.evaluation.ModelTester;
import org.spectralmargins.evaluation.Split;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.Output;
import org.spectralmargins.learn.ClassifierKind;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.pixels.method.PixelMethod;
import org.spectralmargins.report.EvaluationReport;

@Plugin(
    type = Command.class,
    visible = false,
    name = "evaluate",
    label = "Evaluate Classifier...",
    description =
        "Tests model files, or cross-validates kinds of classifier, on labelled slides. It scores"
            + " the samples and each slide's margin, with intervals by patient.")
public final class EvaluateClassifier extends TrainingCommand {
  @Parameter(label = "Dataset", description = "A CSV with the columns image, labels and patient.")
  private File dataset;

  @Parameter(
      label = "Models",
      description =
          "A model file to test, or a kind to cross-validate, such as tree, with the keys of Train"
              + " Classifier. Several, separated by commas, are set side by side.",
      style = FileWidget.OPEN_STYLE)
  private String model;

  @Parameter(
      label = "Positive class",
      description = "The class to find. By default a model file's own.",
      required = false)
  private @Nullable String positive;

  @Parameter(
      label = "Split",
      description =
          "How a kind is validated: patient leaves out each patient in turn; pixel is the published"
              + " 90:10 split of pixels; dataset tests on the slides marked as test.",
      choices = {"patient", "pixel", "dataset"})
  private String split = "patient";

  @Parameter(
      label = "Folds",
      description = "By default one a patient, and 30 draws of the pixel split.",
      required = false,
      min = "2",
      max = "1000",
      attrs = @Attr(name = Option.RARE))
  private @Nullable Integer folds;

  @Parameter(
      label = "Refine the boundary",
      description = "As in Detect Margins.",
      attrs = @Attr(name = Option.RARE))
  private boolean refine = true;

  @Parameter(
      label = "Allow patients seen in training",
      description = "Tests a model file even on patients that it learned from, which flatters it.",
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private boolean allowSeen;

  @Parameter(
      label = "Save in folder",
      description = "A folder for the tables and the report.",
      style = FileWidget.DIRECTORY_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  public Results execute(Session session) {
    Dataset slides = session.dataset(dataset).countingAs(positive);
    List<Supplier<List<Evaluation>>> jobs =
        names().stream().map(name -> job(name, slides, session)).toList();
    Optional<Output> folder = Optional.ofNullable(output).map(session::outputFolder);
    EvaluationReport report =
        new EvaluationReport(jobs.stream().flatMap(job -> job.get().stream()).toList());
    folder.ifPresent(target -> target.write(report::write));
    return Results.of(
        report.summary(),
        report.notes(),
        new View.Curves(report.roc()),
        new View.Sheet("Slides", report.slides()));
  }

  /** A file's own name may hold a comma. */
  private List<String> names() {
    List<String> parts =
        Arrays.stream(model.split("[,;]")).map(String::strip).filter(s -> !s.isEmpty()).toList();
    return parts.isEmpty() || new File(model).isFile() ? List.of(model) : parts;
  }

  /** Checks a name now, so that a slip in the last one does not waste the work on the others. */
  private Supplier<List<Evaluation>> job(String name, Dataset slides, Session session) {
    ModelTester tester =
        new ModelTester(
            refine,
            pixelOptions(PixelMethod.PUBLISHED_DEPTH, session, slides).mostPixels(),
            session.progress());
    Optional<ClassifierKind> kind = ClassifierKind.withKey(name.toLowerCase(Locale.ROOT));
    if (kind.isPresent()) {
      CrossValidation validation =
          new CrossValidation(
              slides,
              positive,
              optional(folds),
              seed(),
              (some, label) -> training(some, label, session, epoch -> {}),
              tester);
      ClassifierKind configured = configured(kind.get(), session, slides, null);
      return () -> validation.evaluate(configured, Split.withKey(split));
    }
    if (!new File(name).exists() && name.matches("\\w+")) {
      throw new BadInputException(
          "\"%s\" is neither a model file nor a kind of classifier%s"
              .formatted(name, Suggestion.ending(name, ClassifierKind.keys())));
    }
    if (Split.withKey(split) == Split.PIXEL) {
      throw new BadInputException(
          "%s is trained already, so \"split\" cannot be pixel; name a kind instead."
              .formatted(name));
    }
    Model file = Model.open(session.read(Path.of(name)), positive, session.progress());
    return () -> {
      try (file) {
        return List.of(tester.evaluate(file, slides, allowSeen));
      }
    };
  }
}
