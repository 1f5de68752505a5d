package org.spectralmargins.commands.hyperspectral;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.io.Table;
import org.spectralmargins.report.Chart;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.spectral.Levels;
import org.spectralmargins.spectral.stain.Unmixing;
import org.spectralmargins.spectral.stain.Unmixing.Mixing;

@Plugin(
    type = Command.class,
    visible = false,
    name = "unmix",
    label = "Unmix Stains...",
    description =
        "Splits a cube into maps of hematoxylin, eosin and haemoglobin, and finds their spectra."
            + " Other cubes give three unnamed components.")
public final class UnmixStains extends CubeCommand {
  @Parameter(
      label = "Mixing",
      description =
          "What adds up: absorbance, for light through a section, or the values themselves, for"
              + " reflected light. Auto takes absorbance where the bands span the visible range.",
      choices = {"auto", "absorbance", "linear"},
      attrs = @Attr(name = Option.RARE))
  private String mixing = "auto";

  @Parameter(
      label = "Save spectra as",
      description = "The spectra as .csv, or their plot as .png.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File spectra;

  @Parameter(
      label = "Save maps as",
      description = "The three maps, .hdr or .tif. Optional in Fiji.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  public Results execute(Session session) {
    Cube cube = cube(session);
    if (cube.metadata().usableChannels().length < 3) {
      throw new BadInputException(
          cube.name() + " has fewer than the 3 usable bands that 3 stains need.");
    }
    boolean absorbs =
        mixing.equals("auto") ? Colors.areTrue(cube.metadata()) : mixing.equals("absorbance");
    Cube values = absorbs ? Levels.relativeToWhite(cube) : cube.values();
    Unmixing unmixing = Unmixing.of(values, absorbs ? Mixing.ABSORBANCE : Mixing.LINEAR);
    Chart chart =
        Chart.ofBands(
            "Components of " + cube.metadata().stem(),
            "Share of the peak",
            cube.metadata(),
            unmixing.spectra());
    Table table = chart.toTable(cube.metadata().hasWavelengths() ? "wavelength_nm" : "band");
    Cube maps = unmixing.amounts(values);
    session.saveWith(maps, output, spectra, file -> chart.write(table, file));
    return Results.of(
        table, notes(cube, absorbs, unmixing), new View.Image(maps), new View.Curves(chart));
  }

  private static List<String> notes(Cube cube, boolean absorbs, Unmixing unmixing) {
    List<String> notes = new ArrayList<>();
    notes.add(
        "The three spectra leave %s%% of the %s unexplained."
            .formatted(
                Numbers.format(100 * unmixing.residual(), 3), absorbs ? "absorbance" : "signal"));
    if (absorbs) {
      Levels.noteOnCounts(cube).ifPresent(notes::add);
    }
    for (int k = 0; k < 3; k++) {
      if (unmixing.isDoubtful(k)) {
        notes.add(
            "The spectrum named %s lies %s degrees from the known one, so its map shows something else and is labelled as doubtful."
                .formatted(unmixing.names().get(k), Math.round(unmixing.degreesFromReference(k))));
      }
    }
    return notes;
  }
}
