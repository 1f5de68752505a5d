package org.spectralmargins.commands.polarimetry;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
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
import org.spectralmargins.io.Table;
import org.spectralmargins.polarimetry.LightPath;
import org.spectralmargins.polarimetry.Reconstruction;
import org.spectralmargins.polarimetry.Signal;
import org.spectralmargins.polarimetry.Wavelengths;

@Plugin(
    type = Command.class,
    visible = false,
    name = "mueller",
    label = "Build Mueller Matrix...",
    description =
        "Turns a polarimeter's intensities into Mueller matrices. It writes m00 to m33 for each"
            + " wavelength, not normalised. Saturated and dark pixels become NaN and are counted.")
public final class BuildMueller extends MatrixCommand {
  @Parameter(
      label = "Intensities",
      description =
          "Every generator state with the first analyser state, then with the next."
              + FORMATS
              + ACTIVE,
      required = false,
      persist = false)
  private @Nullable ImageSource input;

  @Parameter(label = "Dark", description = DARK, required = false)
  private @Nullable ImageSource dark;

  @Parameter(
      label = "Analyser A",
      description =
          "A table with a row for each state, or an image with such a matrix in each pixel.")
  private ImageSource analyzer;

  @Parameter(
      label = "Generator W",
      description =
          "A table with a column for each state, or an image with such a matrix in each pixel.")
  private ImageSource generator;

  @Parameter(
      label = "Frame",
      description =
          "Backscatter needs mirror, in which a mirror reads as the identity. Our calibrations say"
              + " which applies; with bare matrices it must be given.",
      choices = {"calibration", "as-measured", "mirror"},
      persist = false)
  private String frame = "calibration";

  @Parameter(
      label = "Saturation level",
      description = Help.SATURATION,
      required = false,
      min = "0",
      attrs = @Attr(name = Option.RARE))
  private @Nullable Double saturation;

  @Parameter(
      label = "Least signal",
      description =
          "A pixel is too dark if its mean intensity is no more than this above the dark level. By"
              + " default twice the noise of the dark frame.",
      required = false,
      min = "0",
      attrs = @Attr(name = Option.RARE))
  private @Nullable Double minSignal;

  @Parameter(
      label = "Save as",
      description = "The Mueller image, .hdr or .tif. Optional in Fiji.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  Results execute(Session session, MatrixInputs inputs) {
    List<Cube> analyzers = inputs.states(analyzer, true);
    List<Cube> generators = inputs.states(generator, false);
    boolean mirror = isMirror(analyzers.get(0), generators.get(0), inputs);
    int columns = generators.get(0).channelCount() / 4;
    List<Cube> raw = inputs.matrices(input, analyzers.get(0).channelCount() / 4, columns);
    List<@Nullable Cube> darks = inputs.darks(dark, raw, columns);

    List<Cube> matrices = new ArrayList<>();
    List<Table.Row> rows = new ArrayList<>();
    for (int i = 0; i < raw.size(); i++) {
      Cube set = raw.get(i);
      Signal signal = new Signal(saturatingAt(saturation, set), darks.get(i), minSignal);
      Reconstruction polarimeter =
          Reconstruction.of(
              match(analyzers, raw, i, inputs), match(generators, raw, i, inputs), mirror);
      matrices.add(
          hold(polarimeter.apply(signal.cube()), session.progress().task("Building matrices")));
      Signal.Masked masked = signal.masked();
      long pixels = set.pixelCount();
      long valid = MapSummary.of(matrices.get(i).select(0), session.progress()).defined(0);
      rows.add(
          Table.row()
              .with("image", set.name())
              .with("wavelength_nm", Wavelengths.of(set.metadata()))
              .with("frame", mirror ? "mirror" : "as-measured")
              .with("pixels", pixels)
              .with("saturated", masked.saturated())
              .with("dark", masked.dark())
              .with("invalid", pixels - valid - masked.saturated() - masked.dark()));
    }
    Cube mueller = Wavelengths.join(matrices).withName(raw.get(0).metadata().stem() + " Mueller");
    session.save(mueller, output);
    return Results.of(Table.of(rows.stream()), inputs.notes(), new View.Image(mueller));
  }

  private static Cube match(List<Cube> states, List<Cube> raw, int index, MatrixInputs inputs) {
    Cube first = states.get(0);
    if (states.size() == 1 && raw.size() > 1 && Double.isNaN(Wavelengths.of(first.metadata()))) {
      inputs.note(first.name() + " states no wavelength, so it is used at all of them.");
      return first;
    }
    return Wavelengths.match(states, raw, index);
  }

  private boolean isMirror(Cube a, Cube w, MatrixInputs inputs) {
    List<LightPath> paths =
        Stream.of(a, w).flatMap(side -> LightPath.of(side.metadata()).stream()).distinct().toList();
    if (paths.size() > 1) {
      throw new BadInputException(
          "%s and %s come from calibrations in different geometries."
              .formatted(a.name(), w.name()));
    }
    if (!frame.equals("calibration")) {
      boolean mirror = frame.equals("mirror");
      if (!paths.isEmpty() && paths.get(0).isBackscatter() != mirror) {
        inputs.note(
            "The frame is %s as asked, though the calibration's geometry is %s."
                .formatted(frame, paths.get(0)));
      }
      return mirror;
    }
    if (paths.isEmpty()) {
      throw new BadInputException(
          "%s and %s carry no geometry, so give \"frame\": as-measured, or mirror to correct backscatter."
              .formatted(a.name(), w.name()));
    }
    return paths.get(0).isBackscatter();
  }
}
