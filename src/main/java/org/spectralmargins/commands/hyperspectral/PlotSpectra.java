package org.spectralmargins.commands.hyperspectral;

import java.awt.Rectangle;
import java.io.File;
import java.util.List;
import java.util.Optional;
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
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.report.SpectraReport;
import org.spectralmargins.spectral.MeanSpectra;

@Plugin(
    type = Command.class,
    name = "spectra",
    label = "Plot Spectra...",
    description =
        "Gives the mean spectrum and its standard deviation for each class of ROI, as a plot and a"
            + " table.")
public final class PlotSpectra extends MarginsCommand {
  @Parameter(label = "Cube", description = Help.INPUT, required = false, persist = false)
  private @Nullable File input;

  @Parameter(
      label = "Labels",
      description =
          "A RoiSet, GeoJSON or a label image. Empty for Fiji's ROI Manager, or else the selection,"
              + " or else the whole image.",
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
    Labels regions = session.labels(labels).orElseGet(() -> wholeImage(cube));
    regions.requireWithin(cube);
    List<String> classes = regions.classes();
    if (classes.isEmpty()) {
      throw new BadInputException(regions.source() + " labels no area.");
    }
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

  private static Labels wholeImage(Cube cube) {
    Outline all = new Outline("image", new Rectangle(cube.width(), cube.height()), Palette.YELLOW);
    return new OutlineLabels(cube.name(), List.of(all), Optional.empty());
  }
}
