package org.spectralmargins.commands.hyperspectral;

import java.io.File;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.Help;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.ReadingCommand;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.report.SpectraReport;
import org.spectralmargins.spectral.MeanSpectra;
import org.spectralmargins.windows.Drawings;

@Plugin(
    type = Command.class,
    visible = false,
    name = "spectra",
    label = "Plot Spectra...",
    description =
        "Gives the mean spectrum and its standard deviation for each class of ROI, as a plot and a"
            + " table.")
public final class PlotSpectra extends ReadingCommand {
  @Parameter(label = "Cube", description = Help.INPUT, required = false, persist = false)
  private @Nullable ImageSource input;

  @Parameter(
      label = "Labels",
      description =
          "Any file of labels. In Fiji, empty for the selection, or else the ROI Manager, or else"
              + " the whole image.",
      required = false,
      persist = false)
  private @Nullable File labels;

  @Parameter(
      label = "Save as",
      description = "The table as .csv, or the plot as .png.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  public Results execute(Session session) {
    Cube cube = session.image(input);
    Labels regions =
        Optional.ofNullable(labels == null ? session.drawings() : null)
            .flatMap(Drawings::selected)
            .orElseGet(() -> session.regions(labels, cube));
    List<String> classes = regions.classes();
    MeanSpectra spectra =
        MeanSpectra.of(
            cube,
            classes.size(),
            strip -> regions.rasterize(strip, 1),
            session.progress().task("Measuring"));
    List<String> names = classes.stream().map(name -> name.isEmpty() ? "unnamed" : name).toList();
    SpectraReport report = new SpectraReport(cube.metadata(), names, spectra);
    if (output != null) {
      session.outputFile(output).write(report::write);
    }
    return Results.of(report.table(), List.of(), new View.Curves(report.chart()));
  }
}
