package org.spectralmargins.commands.polarimetry;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.Help;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.CellMeans;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.polarimetry.MuellerImages;
import org.spectralmargins.polarimetry.Elements;
import org.spectralmargins.polarimetry.Frame;
import org.spectralmargins.polarimetry.MatrixShape;
import org.spectralmargins.polarimetry.Signal;
import org.spectralmargins.polarimetry.Symptoms;
import org.spectralmargins.polarimetry.Wavelengths;
import org.spectralmargins.polarimetry.intensities.Denoising;
import org.spectralmargins.polarimetry.intensities.PolarizationCamera;
import org.spectralmargins.polarimetry.intensities.Registration;
import org.spectralmargins.polarimetry.intensities.Shift;

/** A command that turns intensities into matrices, with the keys for what is done on the way. */
public abstract class BuildingCommand extends MatrixCommand {
  @Parameter(
      label = "Align the frames",
      description =
          "For a specimen that slid: moves every frame of every wavelength back onto the first.")
  private boolean register = false;

  @Parameter(
      label = "Bin",
      description = "Averages squares of so many pixels a side.",
      min = "1",
      max = "64")
  private int bin = 1;

  @Parameter(
      label = "Denoise (pixels)",
      description = "Above 0, smooths the binned frames by a Gaussian of this deviation.",
      min = "0",
      max = "8")
  private double denoise = 0;

  @Parameter(
      label = "Keep edges",
      description = "Whether denoising passes over neighbours that differ by more than the noise.",
      attrs = @Attr(name = Option.RARE))
  private boolean keepEdges = true;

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

  @Parameter(
      label = "Save maps as",
      description =
          "The maps of Decompose Mueller Matrix with its defaults, .hdr or .tif. With it,"
              + " \"output\" may be empty.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File maps;

  /** The matrices of one wavelength's prepared frames. It may add to their row of the summary. */
  @FunctionalInterface
  interface Solver {
    Cube solve(Cube frames, int set, Table.Row row);
  }

  /**
   * The frames of each wavelength.
   *
   * @param areSplit whether they are a polarisation camera's, {@link PolarizationCamera#split}
   */
  record Frames(List<Cube> raw, List<@Nullable Cube> darks, boolean areSplit) {}

  /** An image on the pixels of the result. */
  final Cube binned(Cube image) {
    return Elements.isConstant(image) ? image : CellMeans.of(image, bin);
  }

  /**
   * Builds and saves the image, which the solver gives as measured.
   *
   * @param isCertain whether a calibration vouches for the frame, however the result looks
   */
  final Results build(
      Frames frames,
      Solver solver,
      Frame frame,
      boolean isCertain,
      Session session,
      MatrixInputs inputs) {
    Progress progress = session.progress();
    Registration registration = new Registration();
    List<Cube> matrices = new ArrayList<>();
    List<Table.Row> rows = new ArrayList<>();
    for (int i = 0; i < frames.raw().size(); i++) {
      Cube set = frames.raw().get(i);
      Signal signal = new Signal(saturatingAt(saturation, set), frames.darks().get(i), minSignal);
      Table.Row row =
          Table.row()
              .with("image", set.name())
              .with("wavelength_nm", Wavelengths.of(set.metadata()))
              .with("frame", frame.key());
      boolean isPlain = !register && bin == 1 && denoise == 0 && !frames.areSplit();
      Cube light =
          isPlain ? signal.cube() : hold(signal.cube(), progress.task("Reading the frames"));
      // Each further reading would count the masked pixels again.
      Signal.Masked early = signal.masked();
      light = frames.areSplit() ? PolarizationCamera.centred(light) : light;
      List<Shift> shifts =
          register ? registration.next(light, progress.task("Aligning")) : List.of();
      if (register) {
        light = hold(Shift.undo(light, shifts), progress.task("Aligning"));
        if (registration.unmatched() > 0) {
          inputs.note(
              "%s frames of %s share too little structure with the others to be aligned by themselves."
                  .formatted(registration.unmatched(), set.name()));
        }
      }
      light = binned(light);
      light = denoise > 0 ? Denoising.of(light, denoise, keepEdges) : light;
      Table.Row more = Table.row();
      Cube solved =
          hold(frame.adopt(solver.solve(light, i, more)), progress.task("Building matrices"));
      Signal.Masked masked = isPlain ? signal.masked() : early;
      long undefined = solved.pixelCount() - MapSummary.of(solved.select(0), progress).defined(0);
      row.with("pixels", set.pixelCount())
          .with("saturated", masked.saturated())
          .with("dark", masked.dark())
          .with(
              "invalid",
              isPlain ? undefined - masked.saturated() - masked.dark() : masked.missing())
          .with("undefined", undefined)
          .with("elements", MatrixShape.of(solved).toString());
      if (register) {
        row.with("largest_shift_px", shifts.stream().mapToDouble(Shift::length).max().orElse(0));
      }
      Table extra = more.table();
      extra.columns().forEach(column -> row.with(column, extra.get(0, column)));
      matrices.add(MuellerImages.markOneScale(solved));
      rows.add(row);
    }
    checkFrame(matrices, frame, isCertain, inputs);
    Cube mueller =
        Wavelengths.join(matrices).withName(frames.raw().get(0).metadata().stem() + " Mueller");
    if (maps == null) {
      session.save(mueller, output);
    } else {
      Progress.Task task = progress.task("Decomposing");
      Cube decomposed =
          Decomposer.DEFAULT.joined(
              matrices.stream().map(set -> Decomposer.DEFAULT.maps(set, task)).toList());
      session.saveBoth(decomposed, maps, mueller, output);
    }
    return Results.of(Table.of(rows.stream()), inputs.notes(), new View.Image(mueller));
  }

  private static void checkFrame(
      List<Cube> matrices, Frame frame, boolean isCertain, MatrixInputs inputs) {
    if (isCertain || !matrices.stream().allMatch(set -> new Symptoms(set).looksMirrored())) {
      MuellerImages.checked(matrices, inputs::note);
      return;
    }
    throw new BadInputException(
        (frame == Frame.MIRROR
                ? "%s comes out mirrored throughout with \"frame\" set to mirror, so A and W hold"
                    + " the mirror already; set it to as-measured."
                : "%s comes out mirrored throughout; set \"frame\" to mirror to correct"
                    + " backscatter, or to as-measured.")
            .formatted(matrices.get(0).name()));
  }
}
