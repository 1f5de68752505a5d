package org.spectralmargins.commands.margins;

import java.io.File;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.Help;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.References;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.Output;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.learn.Model;
import org.spectralmargins.margin.Detection;
import org.spectralmargins.report.MarginReport;
import org.spectralmargins.spectral.FlatField;

@Plugin(
    type = Command.class,
    visible = false,
    name = "detect",
    label = "Detect Margins...",
    description =
        "Classifies a slide and outlines the positive tissue. It measures the area, the perimeter"
            + " and the clearance to the tissue's edge.")
public final class DetectMargins extends DetectingCommand {
  @Parameter(label = "Cube", description = Help.INPUT, required = false, persist = false)
  private @Nullable ImageSource input;

  @Parameter(label = "Model", description = "A model file from Train Classifier.")
  private File model;

  @Parameter(label = "White reference", description = Help.OPTIONAL_WHITE, required = false)
  private @Nullable ImageSource white;

  @Parameter(label = "Dark reference", description = Help.DARK, required = false)
  private @Nullable ImageSource dark;

  @Parameter(label = "Edges", description = Help.EDGES, required = false, persist = false)
  private @Nullable File edges;

  @Parameter(
      label = "Save in folder",
      description = "A folder for the maps, outlines, tables and report.",
      style = FileWidget.DIRECTORY_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  public Results execute(Session session) {
    MarginReport report;
    Optional<Output> folder;
    try (Model classifier =
        Model.open(session.read(model.toPath()), positive, session.progress()).preloaded()) {
      Cube cube = session.image(input);
      References references = new References(white, dark, saturation);
      Optional<FlatField> flatField = references.flatField(cube, session);
      folder = Optional.ofNullable(output).map(file -> folderFor(file, session));
      boolean takesColours =
          classifier.card().input().channels().equals(cube.metadata().deriveRgb().channelNames());
      Cube image =
          session
              .picture()
              .filter(picture -> takesColours)
              .or(() -> flatField.map(FlatField::transmittance))
              .orElse(references.uncalibrated(cube));
      Detection.Choices choices =
          new Detection.Choices(
              threshold, refine, edgeRules(edges, cube, session), selection(classifier, session));
      report =
          MarginReport.of(
              Detection.of(image, classifier, choices, null, session.progress()),
              flatField,
              session.progress());
    }
    folder.ifPresent(target -> target.write(path -> report.write(path, session.progress())));
    return Results.of(report, session.frontend());
  }

  /** One that is named after a class is a label, left over from training. */
  private @Nullable Labels selection(Model classifier, Session session) {
    return session.window().isEmpty()
        ? null
        : session
            .drawings()
            .selectedArea()
            .filter(
                area -> ClassNames.indexOf(classifier.card().classes(), area.classes().get(0)) < 0)
            .orElse(null);
  }
}
