package org.spectralmargins.commands.margins;

import java.io.File;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.MarginsCommand;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.margin.Comparison;
import org.spectralmargins.report.Figure;

@Plugin(
    type = Command.class,
    visible = false,
    name = "compare",
    label = "Compare Margins...",
    description =
        "Scores a margin against the true one by Jaccard index and Hausdorff distance, and draws"
            + " both. The whole image counts, with unlabelled pixels as outside.")
public final class CompareMargins extends MarginsCommand {
  @Parameter(
      label = "Predicted margin",
      description =
          "A RoiSet, GeoJSON or mask, such as those that Detect Margins writes, or their folder.",
      attrs = @Attr(name = Option.OR_FOLDER))
  private File predicted;

  @Parameter(label = "True margin", description = "A RoiSet, GeoJSON or label image.")
  private File truth;

  @Parameter(
      label = "Positive class",
      description = "The class to compare, where a file has more than one.",
      required = false)
  private @Nullable String positive;

  @Parameter(
      label = "Draw on",
      description = "The slide, to draw the outlines on and to take the pixel size from.",
      required = false,
      persist = false)
  private @Nullable ImageSource input;

  @Parameter(
      label = "Save picture as",
      description =
          "A picture of both outlines, .png or .tif: the truth in blue, the prediction in orange.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  public Results execute(Session session) {
    Optional<Cube> slide = Optional.ofNullable(input).map(session::image);
    File outlines = predicted.isDirectory() ? new File(predicted, "margin.geojson") : predicted;
    Comparison comparison =
        Comparison.of(
            session.labels(outlines).orElseThrow(),
            session.labels(truth).orElseThrow(),
            positive,
            slide.map(Extent::of));
    Supplier<Figure> figure = () -> Figure.of(comparison, slide);
    if (output != null) {
      session.save(figure.get().flatten(), output);
    }
    // Tracing the outlines takes longer than scoring them.
    return session.frontend().showsResults()
        ? Results.of(
            comparison.table(), comparison.notes(), new View.Annotated(figure.get(), false))
        : Results.of(comparison.table(), comparison.notes());
  }
}
