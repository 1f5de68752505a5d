package org.spectralmargins.commands.margins;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.batch.Batch;
import org.spectralmargins.batch.BatchReport;
import org.spectralmargins.batch.Settings;
import org.spectralmargins.batch.SlideList;
import org.spectralmargins.commands.api.Help;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.learn.data.SlideFiles;

@Plugin(
    type = Command.class,
    visible = false,
    name = "batch",
    label = "Batch Margins...",
    description =
        "Detects the margins of every slide in a dataset file or a folder. A slide that fails does"
            + " not stop the rest, and a second run does only what is missing or changed.")
public final class BatchMargins extends DetectingCommand {
  @Parameter(
      label = "Dataset or folder",
      description = "A table with an image column, or a folder of images and scans.",
      attrs = @Attr(name = Option.OR_FOLDER))
  private File dataset;

  @Parameter(label = "Model", description = "A model file from Train Classifier.")
  private File model;

  @Parameter(
      label = "White reference",
      description = "For the slides to which the dataset gives none. Empty if they are calibrated.",
      required = false)
  private @Nullable File white;

  @Parameter(label = "Dark reference", description = Help.DARK, required = false)
  private @Nullable File dark;

  @Parameter(
      label = "Save in folder",
      description = "It gets a folder for each slide, summary.csv and index.html.",
      style = FileWidget.DIRECTORY_STYLE)
  private File output;

  @Override
  public Results execute(Session session) {
    File wholeWhite = white == null ? null : white.getAbsoluteFile();
    File wholeDark = dark == null ? null : dark.getAbsoluteFile();
    List<Path> references =
        Stream.of(white, dark).filter(Objects::nonNull).map(File::toPath).toList();
    references.forEach(reference -> session.reference(new ImageSource(reference)));
    SlideList slides =
        SlideList.of(
            session.read(dataset.toPath().toAbsolutePath()),
            image -> new SlideFiles(image, wholeWhite, wholeDark, saturation, session.reading()),
            references);
    slides.entries().stream()
        .flatMap(slide -> slide.files().paths().stream())
        .distinct()
        .forEach(session::protect);
    session.read(model.toPath());
    Settings settings =
        new Settings(
            model.getAbsoluteFile(),
            positive,
            threshold,
            refine,
            close,
            session.outputFolder(output).path().toFile());
    BatchReport report =
        Batch.run(
            slides,
            settings,
            session.inputs(),
            session.frontend().batchRunner(),
            session.progress());
    return new Results(report.table(), report.notes(), List.of(), report.failures() == 0);
  }
}
