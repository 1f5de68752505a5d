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
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.Output;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.margin.Measurement;
import org.spectralmargins.report.MarginReport;
import org.spectralmargins.spectral.FlatField;

@Plugin(
    type = Command.class,
    visible = false,
    name = "measure",
    label = "Measure Margin...",
    description =
        "Measures an outline that was drawn or corrected by hand. It gives the area, the clearances"
            + " and the report, marked as edited.")
public final class MeasureMargin extends MeasuringCommand {
  @Parameter(label = "Cube", description = Help.INPUT, required = false, persist = false)
  private @Nullable ImageSource input;

  @Parameter(
      label = "Margin",
      description =
          "A RoiSet, GeoJSON or a label image. Empty for Fiji's ROI Manager, or else the overlay,"
              + " or else the selection.",
      required = false,
      persist = false)
  private @Nullable File margin;

  @Parameter(label = "Edges", description = Help.EDGES, required = false, persist = false)
  private @Nullable File edges;

  @Parameter(
      label = "Positive class",
      description = "The class to measure, where the outlines have several.",
      required = false,
      persist = false)
  private @Nullable String positive;

  @Parameter(label = "White reference", description = Help.OPTIONAL_WHITE, required = false)
  private @Nullable ImageSource white;

  @Parameter(label = "Dark reference", description = Help.DARK, required = false)
  private @Nullable ImageSource dark;

  @Parameter(
      label = "Save in folder",
      description = "A folder for the outlines, tables and report.",
      style = FileWidget.DIRECTORY_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  public Results execute(Session session) {
    Cube cube = session.image(input);
    Optional<FlatField> flatField = new References(white, dark, null).flatField(cube, session);
    Labels drawn =
        (margin == null ? session.drawings().margin() : session.labels(margin))
            .orElseThrow(
                () ->
                    new BadInputException(
                        "There is no outline: give \"margin\", or draw one in Fiji."));
    if (output != null && MarginReport.hasMapsIn(output.toPath())) {
      throw new BadInputException(
          output
              + " holds a model's maps, which would not match the edited margin; choose another"
              + " folder.");
    }
    Optional<Output> folder = Optional.ofNullable(output).map(file -> folderFor(file, session));
    Cube image = flatField.map(FlatField::transmittance).orElse(cube);
    Measurement measured =
        Measurement.of(
            image, drawn, positive, edgeRules(edges, image, session), session.progress());
    MarginReport report = MarginReport.of(measured, flatField, session.progress());
    folder.ifPresent(target -> target.write(path -> report.write(path, session.progress())));
    return Results.of(report, session.frontend());
  }
}
