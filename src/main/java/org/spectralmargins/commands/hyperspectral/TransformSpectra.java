package org.spectralmargins.commands.hyperspectral;

import java.io.File;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.spectral.Levels;
import org.spectralmargins.spectral.explore.BandMath;
import org.spectralmargins.spectral.explore.Transforms;

@Plugin(
    type = Command.class,
    visible = false,
    name = "transform",
    label = "Transform Spectra...",
    description =
        "Turns each spectrum into absorbance, smooths or differentiates it by Savitzky and Golay's"
            + " filter, or works out formulas of its bands.")
public final class TransformSpectra extends CubeCommand {
  private static final List<String> FILTERS = List.of("smooth", "derivative", "second-derivative");

  @Parameter(
      label = "Operation",
      description =
          "Absorbance is -log10 of the transmittance, and derivatives are per nm. By default it is"
              + " math if there is a formula, and otherwise absorbance.",
      choices = {"absorbance", "smooth", "derivative", "second-derivative", "math"},
      required = false)
  private @Nullable String operation;

  @Parameter(
      label = "Window (bands)",
      description = "For the filter: an odd number of bands.",
      min = "3",
      max = "1001")
  private int window = 5;

  @Parameter(
      label = "Degree",
      description = "That of the polynomial that it fits.",
      min = "0",
      max = "10")
  private int degree = 2;

  @Parameter(
      label = "Formula",
      description =
          "Such as \"ndvi = (r800 - r670) / (r800 + r670)\", where r800 is the value at 800 nm and"
              + " b3 the third band. Semicolons separate several.",
      required = false,
      persist = false)
  private @Nullable String formula;

  @Parameter(
      label = "Save as",
      description = "The result, .hdr or .tif. Optional in Fiji.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  public Results execute(Session session) {
    Cube cube = cube(session);
    String chosen = Objects.requireNonNullElse(operation, formula == null ? "absorbance" : "math");
    if (chosen.equals("math") != (formula != null)) {
      throw new BadInputException("\"formula\" goes with the operation math, and with no other.");
    }
    Cube result =
        formula != null
            ? BandMath.apply(cube, formula)
            : FILTERS.contains(chosen)
                ? Transforms.savitzkyGolay(cube, window, degree, FILTERS.indexOf(chosen))
                : Transforms.absorbance(cube);
    session.save(result, output);
    List<String> notes =
        Levels.noteOnCounts(cube).filter(note -> chosen.equals("absorbance")).stream().toList();
    return Results.of(
        OpenCube.describe(result.width(), result.height(), result.metadata()),
        notes,
        new View.Image(result));
  }
}
