package org.spectralmargins.commands.samples;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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
import org.spectralmargins.demo.Demo;
import org.spectralmargins.io.Output;
import org.spectralmargins.io.TemporaryFolder;
import org.spectralmargins.report.TrainingReport;

@Plugin(
    type = Command.class,
    visible = false,
    name = "demo",
    label = "Run Demo...",
    description =
        "Shows the whole job on simulated slides, in about a minute. It trains a classifier, scans"
            + " the slide of a patient that it never saw, outlines the tumour, and scores that"
            + " outline.")
public final class RunDemo extends MarginsCommand {
  @Parameter(label = "Seed", description = "Picks the simulated patients. " + Help.SEED)
  private int seed = 1;

  @Parameter(
      label = "Save in folder",
      description =
          "A folder for the slides, the model, the scan and the results. Without one, Fiji keeps"
              + " nothing, and elsewhere they go to margins-demo.",
      style = FileWidget.DIRECTORY_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  public Results execute(Session session) {
    TrainingReport training = new TrainingReport(session::showLive);
    Output.Producer<Demo> run =
        folder -> Demo.run(folder, seed, session.progress(), training::add, session.liveFigures());
    boolean saves = output != null || !session.frontend().showsResults();
    Output folder =
        saves
            ? session.outputFolder(Objects.requireNonNullElse(output, new File("margins-demo")))
            : null;
    Demo demo = folder == null ? TemporaryFolder.use(run) : folder.produce(run);

    List<String> notes = new ArrayList<>(demo.report().notes());
    if (folder != null) {
      notes.add("See the margin in " + folder.path().resolve("report.html"));
    }
    return Results.of(demo.summary(), notes, new View.Annotated(demo.report().figure(), true));
  }
}
