package org.spectralmargins.commands.acquire;

import java.awt.geom.AffineTransform;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.Help;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.Output;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.io.labels.RoiSetFile;
import org.spectralmargins.io.scan.PositionList;
import org.spectralmargins.io.scan.ScanFolder;
import org.spectralmargins.learn.Model;
import org.spectralmargins.microscope.Connection;
import org.spectralmargins.microscope.Travel;
import org.spectralmargins.report.MarginReport;
import org.spectralmargins.scan.Layout;
import org.spectralmargins.scan.ScanSettings;
import org.spectralmargins.scan.ScanSummary;
import org.spectralmargins.scan.ScannedSlide;

@Plugin(
    type = Command.class,
    visible = false,
    name = "scan",
    label = "Scan Slide...",
    description =
        "Scans a slide into a folder that every command opens as one calibrated mosaic. Given a"
            + " model, it draws the margin as it goes. The same call again resumes a scan that was"
            + " cut short.")
public final class ScanSlide extends FocusingCommand {
  private static final int DEFAULT_SIDE = 3;

  @Parameter(
      label = "Columns",
      description = "Of a grid that is centred on X and Y; by default 3.",
      required = false,
      min = "1")
  private @Nullable Integer columns;

  @Parameter(
      label = "Rows",
      description = "Of that grid; by default 3.",
      required = false,
      min = "1")
  private @Nullable Integer rows;

  @Parameter(
      label = "Corners (um)",
      description =
          "In place of a grid, X:Y of two or more places that span the area, as Live View marks"
              + " them.",
      required = false,
      persist = false)
  private @Nullable String corners;

  @Parameter(
      label = "Find the tissue",
      description =
          "Makes a quick pass over the area first, and then visits only the fields with tissue and"
              + " those round them.")
  private boolean findTissue = false;

  @Parameter(
      label = "Smallest piece (um)",
      attrs = @Attr(name = Option.RARE),
      description =
          "The quick pass leaves gaps in which only narrower pieces can hide; 0 for none.",
      min = "0")
  private double smallestPiece = 100;

  @Parameter(
      label = "Overview",
      description = "In place of a grid, an earlier scan of this slide on which the ROI is drawn.",
      style = FileWidget.DIRECTORY_STYLE,
      required = false,
      persist = false)
  private @Nullable File overview;

  @Parameter(
      label = "ROI",
      attrs = @Attr(name = Option.RARE),
      description =
          "A RoiSet or GeoJSON of what to scan on the overview. In Fiji, empty for what is drawn.",
      required = false,
      persist = false)
  private @Nullable File roi;

  @Parameter(
      label = "Position list",
      attrs = @Attr(name = Option.RARE),
      description = "In place of a grid, a Micro-Manager .pos file.",
      required = false,
      persist = false)
  private @Nullable File positions;

  @Parameter(
      label = "Overlap",
      attrs = @Attr(name = Option.RARE),
      description = "The share of a field's side that its neighbour sees too.",
      min = "0",
      max = "0.5")
  private double overlap = ScanSettings.DEFAULT_OVERLAP;

  @Parameter(
      label = "Quick overview",
      description = "Takes one band without focusing, to draw an ROI on.",
      persist = false)
  private boolean quick = false;

  @Parameter(
      label = "Autofocus",
      attrs = @Attr(name = Option.RARE),
      description = "Focuses every field that holds tissue.")
  private boolean autofocus = true;

  @Parameter(
      label = "Skip blank fields",
      attrs = @Attr(name = Option.RARE),
      description = "Keeps no image of a field that shows only glass.")
  private boolean skipBlank = true;

  @Parameter(
      label = "Calibrate",
      attrs = @Attr(name = Option.RARE),
      description = "Without references, as for fluorescence, the mosaic holds counts.")
  private boolean calibrate = true;

  @Parameter(
      label = "Blank place (um)",
      attrs = @Attr(name = Option.RARE),
      description = "X:Y of blank glass for the scan's own references, if not the profile's.",
      required = false,
      persist = false)
  private @Nullable String blank;

  @Parameter(
      label = "White reference",
      description =
          "From Acquire References. By default the scan takes both at the profile's place of blank"
              + " glass.",
      required = false,
      persist = false)
  private @Nullable ImageSource white;

  @Parameter(
      label = "Dark reference",
      description = "The one that goes with it.",
      required = false,
      persist = false)
  private @Nullable ImageSource dark;

  @Parameter(
      label = EXPOSURE,
      description = "By default that of the references.",
      required = false,
      min = "0.001",
      max = "60000")
  private @Nullable Double exposure;

  @Parameter(
      label = "Model",
      description = "A model file, to draw the margin and save what Detect Margins would.",
      required = false)
  private @Nullable File model;

  @Parameter(
      label = "Threshold",
      attrs = @Attr(name = Option.RARE),
      description = Help.THRESHOLD,
      min = "0",
      max = "1")
  private double threshold = 0.5;

  @Parameter(
      label = "Scan folder",
      description = "A new folder, or the one to resume.",
      style = FileWidget.DIRECTORY_STYLE)
  private File output;

  @Override
  public Results execute(Session session) {
    Layout layout = layout(session);
    ScanSettings.Calibration calibration = calibration(session);
    Optional<Path> modelFile = Optional.ofNullable(model).map(file -> session.read(file.toPath()));
    ScanFolder folder = new ScanFolder(output.toPath());
    Output results = session.outputFolder(output);
    List.of(folder.white(), folder.dark()).forEach(file -> session.outputFile(file.toFile()));
    try (Model classifier =
        modelFile.map(file -> Model.open(file, session.progress())).orElse(null)) {
      return connected(
          session,
          connection -> {
            ScanSettings settings =
                new ScanSettings(
                    layout,
                    overlap,
                    Optional.of(search()).filter(s -> autofocus && !quick),
                    skipBlank,
                    quick,
                    findTissue ? smallestPiece : null,
                    calibration,
                    exposure,
                    connection.specimenName());
            // A dialog that offered a finished folder again would invite the next slide into it.
            Runnable offerFresh =
                () -> session.frontend().suggest(ScanSlide.class, "output", folder.fresh());
            if (folder.isFinished()) {
              offerFresh.run();
            }
            ScannedSlide slide =
                ScannedSlide.scan(
                    connection,
                    settings,
                    folder,
                    Optional.ofNullable(classifier),
                    threshold,
                    session.liveFigures(),
                    session.progress());
            Results report = report(slide, connection, results, session);
            offerFresh.run();
            return report;
          });
    }
  }

  private static Results report(
      ScannedSlide slide, Connection connection, Output folder, Session session) {
    ScanSummary scan = slide.summary();
    connection
        .truth(scan.manifest())
        .ifPresent(
            truth ->
                folder.write(
                    path ->
                        RoiSetFile.write(
                            truth.areas(), Optional.empty(), path.resolve("simulated_truth.zip"))));
    if (slide.detection().isEmpty()) {
      boolean opens = slide.mosaic().pixelCount() < Integer.MAX_VALUE / 2;
      return new Results(
          scan.table(), scan.notes(), opens ? List.of(new View.Image(slide.mosaic())) : List.of());
    }
    MarginReport report = new MarginReport(slide.detection().get(), scan.notes());
    folder.write(path -> report.write(path, session.progress()));
    Results margin = Results.of(report, session.frontend());
    return new Results(scan.table().beside(margin.summary()), margin.notes(), margin.views());
  }

  private Layout layout(Session session) {
    boolean grid = columns != null || rows != null || x != null || y != null;
    boolean outlined = overview != null || roi != null;
    if (Stream.of(grid, corners != null, outlined, positions != null).filter(given -> given).count()
        > 1) {
      throw new BadInputException(
          "Give a grid, corners, an overview with its ROI, or a position list, but only one of"
              + " them.");
    }
    if (corners != null) {
      List<Travel.Place> places =
          Stream.of(corners.strip().split("[\\s,;]+", -1))
              .map(text -> NumberPair.parse("corners", text, Travel.Place::new))
              .toList();
      return new Layout.Cornered(places);
    }
    if (positions != null) {
      return new Layout.Listed(PositionList.read(session.read(positions.toPath())));
    }
    return outlined
        ? outlined(session)
        : new Layout.Grid(
            Objects.requireNonNullElse(columns, DEFAULT_SIDE),
            Objects.requireNonNullElse(rows, DEFAULT_SIDE),
            x,
            y);
  }

  private Layout outlined(Session session) {
    ScanFolder earlier =
        Optional.ofNullable(overview)
            .flatMap(file -> ScanFolder.at(file.toPath()))
            .orElseThrow(
                () ->
                    new BadInputException(
                        "\"overview\" must be the folder of the scan on which the ROI is drawn."));
    if (!(session.labels(roi).orElse(null) instanceof OutlineLabels drawn)
        || drawn.areas().isEmpty()) {
      throw new BadInputException("Outline what to scan on " + overview + ", or give \"roi\".");
    }
    Cube mosaic = earlier.open();
    // The picture that grew during the overview may be smaller than its mosaic.
    Cube canvas = roi == null ? session.image(null) : mosaic;
    drawn.requireWithin(canvas);
    AffineTransform toStage = earlier.read().toStage();
    double scale = canvas.metadata().pixelSizeUm() / mosaic.metadata().pixelSizeUm();
    if (!(Math.abs(canvas.width() * scale - mosaic.width()) <= scale)) {
      throw new BadInputException(
          "The active image, %s, is not the overview %s.".formatted(canvas.name(), overview));
    }
    toStage.scale(scale, scale);
    return new Layout.Outlined(
        drawn.areas().stream().map(area -> toStage.createTransformedShape(area.shape())).toList());
  }

  private ScanSettings.Calibration calibration(Session session) {
    if (white == null && dark == null) {
      Travel.Place place =
          blank == null ? null : NumberPair.parse("blank", blank, Travel.Place::new);
      return calibrate
          ? new ScanSettings.Calibration.Own(place)
          : new ScanSettings.Calibration.None();
    }
    if (white == null || dark == null || !calibrate) {
      throw new BadInputException("\"white\" and \"dark\" go together, and with \"calibrate\".");
    }
    return new ScanSettings.Calibration.Given(session.reference(white), session.reference(dark));
  }
}
