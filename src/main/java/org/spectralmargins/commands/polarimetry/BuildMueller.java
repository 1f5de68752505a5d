package org.spectralmargins.commands.polarimetry;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Concatenation;
import org.spectralmargins.image.Cube;
import org.spectralmargins.polarimetry.Elements;
import org.spectralmargins.polarimetry.Frame;
import org.spectralmargins.polarimetry.LightPath;
import org.spectralmargins.polarimetry.Reconstruction;
import org.spectralmargins.polarimetry.Wavelengths;
import org.spectralmargins.polarimetry.intensities.PolarizationCamera;

@Plugin(
    type = Command.class,
    visible = false,
    name = "mueller",
    label = "Build Mueller Matrix...",
    description =
        "Turns a polarimeter's intensities into Mueller matrices. It writes m00 to m33 for each"
            + " wavelength, not normalised. Saturated and dark pixels become NaN and are counted.")
public final class BuildMueller extends BuildingCommand {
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
          "A table with a row for each state, or an image with such a matrix in each pixel. With"
              + " a mosaic of 2x2, the states are a polarisation camera's four pixels.")
  private ImageSource analyzer;

  @Parameter(
      label = "Generator W",
      description =
          "A table with a column for each state, or an image with such a matrix in each pixel.")
  private ImageSource generator;

  @Override
  Results execute(Session session, MatrixInputs inputs) {
    inputs.refuse("normalized");
    List<Cube> analyzers = inputs.states(analyzer, true);
    List<Cube> generators = inputs.states(generator, false);
    Frame given = session.reading().matrices().frame();
    Optional<Frame> calibrated = calibratedFrame(analyzers.get(0), generators.get(0));
    if (given == null && calibrated.isEmpty()) {
      throw new BadInputException(
          "%s and %s carry no geometry, so give \"frame\": as-measured, or mirror for backscatter unless they hold the mirror already."
              .formatted(analyzers.get(0).name(), generators.get(0).name()));
    }
    Frame frame = given == null ? calibrated.orElseThrow() : given;
    calibrated
        .filter(own -> own != frame)
        .ifPresent(
            own ->
                inputs.note(
                    "The frame is %s as asked, though the calibration's geometry calls for %s."
                        .formatted(frame.key(), own.key())));
    Frames frames =
        frames(analyzers.get(0).channelCount() / 4, generators.get(0).channelCount() / 4, inputs);
    Solver solver =
        (light, set, row) ->
            Reconstruction.of(
                    fitted(match(analyzers, frames.raw(), set, inputs), frames.raw().get(set)),
                    fitted(match(generators, frames.raw(), set, inputs), frames.raw().get(set)),
                    false)
                .apply(light);
    boolean isCertain = frame == Frame.AS_MEASURED || calibrated.equals(Optional.of(frame));
    return build(frames, solver, frame, isCertain, session, inputs);
  }

  private Frames frames(int rows, int columns, MatrixInputs inputs) {
    if (!inputs.hasCamera()) {
      List<Cube> raw = inputs.matrices(input, rows, columns);
      return new Frames(raw, inputs.darks(dark, raw, columns), false);
    }
    if (rows != PolarizationCamera.POLARIZERS) {
      throw new BadInputException(
          "%s has %s states, but a polarisation camera has four.".formatted(analyzer, rows));
    }
    return inputs.plainFrames(inputs.exposures(inputs.open(input, false), columns), dark, true);
  }

  /** A or W on the pixels of the result. Binning must not hide that it is of another size. */
  private Cube fitted(Cube states, Cube raw) {
    if (!Elements.isConstant(states)) {
      Concatenation.of(List.of(raw, states));
    }
    return binned(states);
  }

  private static Cube match(List<Cube> states, List<Cube> raw, int index, MatrixInputs inputs) {
    Cube first = states.get(0);
    if (states.size() == 1 && raw.size() > 1 && Double.isNaN(Wavelengths.of(first.metadata()))) {
      inputs.note(first.name() + " states no wavelength, so it is used at all of them.");
      return first;
    }
    return Wavelengths.match(states, raw, index);
  }

  private static Optional<Frame> calibratedFrame(Cube a, Cube w) {
    List<LightPath> paths =
        Stream.of(a, w).flatMap(side -> LightPath.of(side.metadata()).stream()).distinct().toList();
    if (paths.size() > 1) {
      throw new BadInputException(
          "%s and %s come from calibrations in different geometries."
              .formatted(a.name(), w.name()));
    }
    return paths.stream()
        .findFirst()
        .map(path -> path.isBackscatter() ? Frame.MIRROR : Frame.AS_MEASURED);
  }
}
