package org.spectralmargins.commands.samples;

import java.io.File;
import java.util.List;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.Help;
import org.spectralmargins.commands.api.MarginsCommand;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.demo.SimulatedStudy;
import org.spectralmargins.io.Output;
import org.spectralmargins.io.Table;

@Plugin(
    type = Command.class,
    visible = false,
    name = "sample-slides",
    label = "Write Sample Slides...",
    description =
        "Writes small simulated slides to practise on, with their references, true outlines and a"
            + " dataset file.")
public final class WriteSampleSlides extends MarginsCommand {
  private static final double PIXEL_SIZE_UM = 2;

  @Parameter(
      label = "Patients",
      description = "One slide each. The last is marked for testing.",
      min = "2",
      max = "100")
  private int patients = 4;

  @Parameter(
      label = "Side (pixels)",
      description = "The width and height of a slide, at 2 micrometres a pixel.",
      min = "64",
      max = "2048")
  private int side = 240;

  @Parameter(
      label = "Bands",
      description = "Spread evenly over 460-700 nm.",
      min = "3",
      max = "120")
  private int bands = 6;

  @Parameter(label = "Seed", description = Help.SEED)
  private int seed = 1;

  @Parameter(
      label = "Save in folder",
      description = "The folder to write to.",
      style = FileWidget.DIRECTORY_STYLE,
      persist = false)
  private File output;

  @Override
  public Results execute(Session session) {
    Output folder = session.outputFolder(output);
    SimulatedStudy study =
        new SimulatedStudy(
            new SimulatedStudy.Size(patients, side, PIXEL_SIZE_UM, bands),
            seed,
            session.progress());
    folder.write(path -> study.write(path, session.progress()));
    Table summary =
        Table.row()
            .with("dataset", folder.path().resolve("dataset.csv").toString())
            .with("slides", patients)
            .with("simulated", true)
            .table();
    return Results.of(summary, List.of());
  }
}
