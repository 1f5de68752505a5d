package org.spectralmargins.commands.learn;

import java.io.File;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.Help;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.Output;
import org.spectralmargins.learn.check.FeatureCheck;
import org.spectralmargins.learn.check.Twins;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.pixels.PixelData;
import org.spectralmargins.learn.pixels.method.PixelMethod;
import org.spectralmargins.report.DatasetReport;

@Plugin(
    type = Command.class,
    visible = false,
    name = "check",
    label = "Check Dataset...",
    description =
        "Counts a dataset's pixels by class and patient, and tests how much the patients differ."
            + " It also finds an image that is listed under two patients.")
public final class CheckDataset extends FeatureCommand {
  @Parameter(label = "Dataset", description = "A CSV with the columns image, labels and patient.")
  private File dataset;

  @Parameter(label = "Seed", description = Help.SEED, attrs = @Attr(name = Option.RARE))
  private int seed = 1;

  @Parameter(
      label = "Save in folder",
      description = "A folder for the tables, and the report with a plot of every feature.",
      style = FileWidget.DIRECTORY_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  public Results execute(Session session) {
    Dataset slides = session.dataset(dataset);
    if (slides.classes().isEmpty()) {
      throw new BadInputException(dataset + " has no labels and no classes.");
    }
    Optional<Output> folder = Optional.ofNullable(output).map(session::outputFolder);
    PixelData data =
        PixelData.read(
            slides,
            pixelOptions(PixelMethod.PUBLISHED_DEPTH, session, slides)
                .orElementsOf(slides.slides().get(0).image()),
            seed,
            session.progress());
    DatasetReport report =
        new DatasetReport(data, FeatureCheck.of(data, session.progress()), Twins.in(slides));
    folder.ifPresent(target -> target.write(report::write));
    return Results.of(
        report.counts(),
        report.notes(),
        new View.Curves(report.mostTellingChart()),
        new View.Sheet("Statistics", report.statistics()));
  }
}
