package org.spectralmargins.commands.polarimetry;

import java.io.File;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.Cube;
import org.spectralmargins.report.polarimetry.MuellerPictures;

@Plugin(
    type = Command.class,
    visible = false,
    name = "mosaic",
    label = "Show Mueller Mosaic...",
    description =
        "Draws the 16 elements side by side. All but m00 are divided by m00, and each wavelength"
            + " gets a mosaic.")
public final class ShowMosaic extends MatrixCommand {
  @Parameter(label = "Mueller image", description = MUELLER, required = false, persist = false)
  private @Nullable ImageSource input;

  @Parameter(
      label = "Range off the diagonal",
      description =
          "These elements are drawn from minus to plus this value. By default 0.1, or what holds"
              + " them.",
      required = false,
      persist = false,
      min = "0.001",
      max = "1")
  private @Nullable Double range;

  @Parameter(
      label = "Save as",
      description = "The picture, .png or .tif. Optional in Fiji.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  Results execute(Session session, MatrixInputs inputs) {
    Cube picture = MuellerPictures.mosaic(inputs.mueller(input), range);
    session.save(picture, output);
    return Results.of(ShowMaps.describe(picture), inputs.notes(), new View.Image(picture));
  }
}
