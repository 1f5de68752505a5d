package org.spectralmargins.commands.polarimetry;

import java.awt.Rectangle;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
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
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Concatenation;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.Output;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.io.polarimetry.CalibrationFile;
import org.spectralmargins.polarimetry.Elements;
import org.spectralmargins.polarimetry.LightPath;
import org.spectralmargins.polarimetry.Signal;
import org.spectralmargins.polarimetry.Wavelengths;
import org.spectralmargins.polarimetry.calibration.EigenvalueCalibration;
import org.spectralmargins.polarimetry.calibration.ReferenceFit;
import org.spectralmargins.spectral.MeanSpectra;

@Plugin(
    type = Command.class,
    visible = false,
    name = "calibrate-polarimeter",
    label = "Calibrate Polarimeter...",
    description =
        "Finds a polarimeter's A and W by the eigenvalue method. It fits the angles of the"
            + " references, rebuilds each as evidence, and refuses those that do not come back as"
            + " physical parts.")
public final class CalibratePolarimeter extends MatrixCommand {
  private static final int CENTRE_SIDE = 100;

  @Parameter(
      label = "Air or mirror",
      description =
          "The 16 intensities of each wavelength with no reference in the beam." + FORMATS)
  private ImageSource air;

  @Parameter(
      label = "Polariser at 0",
      description = "The same with a polariser, which defines 0 degrees.")
  private ImageSource polarizer0;

  @Parameter(label = "Polariser at 90", description = "The same with a polariser near 90 degrees.")
  private ImageSource polarizer90;

  @Parameter(
      label = "Wave plate",
      description = "The same with a plate of about a quarter wave, and under a half.")
  private ImageSource plate;

  @Parameter(label = "Dark", description = DARK, required = false)
  private @Nullable ImageSource dark;

  @Parameter(
      label = "Geometry",
      description =
          "It is transmission; reflection, with the references between a mirror and the analyser;"
              + " or double-pass, with the references before the mirror.",
      choices = {"transmission", "reflection", "double-pass"})
  private String geometry;

  @Parameter(
      label = "Plate's fast axis (degrees)",
      description = "To within 10 degrees. Its sign fixes the sign of every azimuth.",
      min = "-180",
      max = "180")
  private double plateAngle = 30;

  @Parameter(
      label = "Region",
      description =
          "ROIs or a label image of where to average. By default the central 100 x 100 pixels.",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private @Nullable File region;

  @Parameter(
      label = "Every pixel",
      description = "Solve each pixel, with the angles fitted in the region.")
  private boolean perPixel = false;

  @Parameter(
      label = "Saturation level",
      description = Help.SATURATION,
      required = false,
      min = "0",
      attrs = @Attr(name = Option.RARE))
  private @Nullable Double saturation;

  @Parameter(
      label = "Output folder",
      description =
          "For A.csv and W.csv, calibration.csv, references.csv, and for every pixel A.hdr and"
              + " W.hdr.",
      style = FileWidget.DIRECTORY_STYLE,
      persist = false)
  private File output;

  @Override
  Results execute(Session session, MatrixInputs inputs) {
    inputs.refuse("normalized", "frame");
    Output folder = session.outputFolder(output);
    LightPath path = LightPath.named(geometry, "\"geometry\"");
    List<List<Cube>> references =
        Stream.of(air, polarizer0, polarizer90, plate)
            .map(file -> inputs.matrices(file, 4, 4))
            .toList();
    List<Cube> sets = references.get(0);
    if (sets.size() > 1 && Double.isNaN(Wavelengths.of(sets.get(0).metadata()))) {
      throw new BadInputException(
          air + " holds several sets of intensities; name them with \"wavelengths\".");
    }
    List<@Nullable Cube> darks = inputs.darks(dark, sets, 4);
    Labels where = region == null ? centre(sets.get(0)) : session.labels(region).orElseThrow();

    List<Table.Row> rows = new ArrayList<>();
    List<Table.Row> evidence = new ArrayList<>();
    List<Cube> analyzers = new ArrayList<>();
    List<Cube> generators = new ArrayList<>();
    List<Cube> pixels = new ArrayList<>();
    for (int i = 0; i < sets.size(); i++) {
      List<Cube> signals = new ArrayList<>();
      double[][] means = new double[4][];
      for (List<Cube> reference : references) {
        Cube raw = saturatingAt(saturation, Wavelengths.match(reference, sets, i));
        signals.add(new Signal(raw, darks.get(i), null).cube());
      }
      Cube all = Concatenation.of(signals);
      Arrays.setAll(means, r -> mean(signals.get(r), all, where, session.progress()));
      double nm = Wavelengths.of(all.metadata());
      String source =
          "The references beside "
              + all.name()
              + (Double.isNaN(nm) ? "" : " at " + Channel.at(nm).name());
      EigenvalueCalibration calibration =
          new EigenvalueCalibration(means, plateAngle, path, source);
      analyzers.add(Elements.constant(sets.get(i).metadata(), calibration.analyzer()));
      generators.add(Elements.constant(sets.get(i).metadata(), calibration.generator()));
      rows.add(describe(calibration, nm, path));
      IntStream.range(0, 4).forEach(r -> evidence.add(rebuilt(calibration.evidence(), r, nm)));
      calibration.doubt(source).ifPresent(inputs::note);
      if (perPixel) {
        pixels.add(
            hold(calibration.perPixel(signals), session.progress().task("Solving each pixel")));
      }
    }
    Table summary = Table.of(rows.stream());
    Table rebuilt = Table.of(evidence.stream());
    folder.write(
        stage -> {
          rebuilt.write(stage.resolve("references.csv"));
          summary.write(stage.resolve("calibration.csv"));
          CalibrationFile.write(analyzers, path, stage.resolve("A.csv"));
          CalibrationFile.write(generators, path, stage.resolve("W.csv"));
          if (perPixel) {
            CubeFiles.write(side(pixels, 0), stage.resolve("A.hdr"), session.progress());
            CubeFiles.write(side(pixels, 16), stage.resolve("W.hdr"), session.progress());
          }
        });
    String extension = perPixel ? ".hdr" : ".csv";
    session
        .frontend()
        .suggest(BuildMueller.class, "analyzer", folder.path().resolve("A" + extension));
    session
        .frontend()
        .suggest(BuildMueller.class, "generator", folder.path().resolve("W" + extension));
    return Results.of(summary, inputs.notes(), new View.Sheet("References", rebuilt));
  }

  private static Labels centre(Cube image) {
    Rectangle square =
        new Rectangle(
            (image.width() - CENTRE_SIDE) / 2,
            (image.height() - CENTRE_SIDE) / 2,
            CENTRE_SIDE,
            CENTRE_SIDE);
    return OutlineLabels.of(
        "centre", square.intersection(new Rectangle(image.width(), image.height())));
  }

  /** The mean of one reference over the region's pixels that are valid in all four. */
  private static double[] mean(Cube signal, Cube all, Labels where, Progress progress) {
    where.requireWithin(signal);
    LongAdder inside = new LongAdder();
    Cube firsts = all.select(0, 16, 32, 48);
    MeanSpectra sums =
        MeanSpectra.of(
            signal,
            1,
            strip -> {
              int[] labels = where.rasterize(strip, 1);
              long count = Arrays.stream(labels).filter(label -> label > 0).count();
              inside.add(count);
              if (count > 0) {
                float[][] p = firsts.read(strip);
                Arrays.setAll(
                    labels,
                    i ->
                        labels[i] > 0 && !Float.isNaN(p[0][i] + p[1][i] + p[2][i] + p[3][i])
                            ? 1
                            : 0);
              }
              return labels;
            },
            progress.task("Averaging"));
    if (2 * sums.count(0, 0) <= inside.sum()) {
      throw new BadInputException(
          "Only %s of the region's %s pixels are neither saturated nor dark in %s and the other references."
              .formatted(sums.count(0, 0), inside.sum(), signal.name()));
    }
    return sums.means(0);
  }

  private static Cube side(List<Cube> solved, int first) {
    int[] channels = IntStream.range(first, first + 16).toArray();
    return Wavelengths.join(solved.stream().map(set -> set.select(channels)).toList());
  }

  private static Table.Row describe(EigenvalueCalibration calibration, double nm, LightPath path) {
    Table.Row row =
        Table.row()
            .with("wavelength_nm", nm)
            .with("geometry", path.toString())
            .with("quality_db", calibration.qualityDb())
            .with("condition_a", EigenvalueCalibration.condition(calibration.analyzer()))
            .with("condition_w", EigenvalueCalibration.condition(calibration.generator()))
            .with("polarizer_deg", calibration.polarizerDeg())
            .with("plate_deg", calibration.plateDeg())
            .with("plate_retardance_deg", calibration.plateRetardanceDeg());
    for (int reference = 0; reference < 4; reference++) {
      row.with(
          "misfit_" + ReferenceFit.NAMES.get(reference), calibration.evidence().misfit(reference));
    }
    return row;
  }

  private static Table.Row rebuilt(ReferenceFit fit, int reference, double nm) {
    Table.Row row =
        Table.row()
            .with("reference", ReferenceFit.NAMES.get(reference))
            .with("wavelength_nm", nm)
            .with("misfit", fit.misfit(reference));
    double[] matrix = fit.rebuilt(reference);
    IntStream.range(0, 16).forEach(k -> row.with(Elements.MUELLER.get(k), matrix[k]));
    return row;
  }
}
