package org.spectralmargins.commands.hyperspectral;

import java.io.File;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.Help;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.MarginsCommand;
import org.spectralmargins.commands.api.References;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.Table;
import org.spectralmargins.spectral.FlatField;

@Plugin(
    type = Command.class,
    visible = false,
    name = "calibrate",
    label = "Calibrate Cube...",
    description =
        "Turns raw counts into transmittance, (raw - dark) / (white - dark). Samples that are"
            + " saturated, or where white is not clearly above dark, become NaN and are counted.")
public final class CalibrateCube extends MarginsCommand {
  @Parameter(label = "Raw cube", description = Help.INPUT, required = false, persist = false)
  private @Nullable ImageSource input;

  @Parameter(label = "White reference", description = Help.WHITE)
  private ImageSource white;

  @Parameter(label = "Dark reference", description = Help.DARK, required = false)
  private @Nullable ImageSource dark;

  @Parameter(label = "Saturation level", description = Help.SATURATION, required = false, min = "0")
  private @Nullable Double saturation;

  @Parameter(
      label = "Save as",
      description = "The calibrated cube, .hdr or .tif. Optional in Fiji.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  public Results execute(Session session) {
    Cube raw = session.image(input);
    FlatField flatField =
        new References(white, dark, saturation).flatField(raw, session).orElseThrow();
    Cube calibrated = flatField.transmittance().withName(raw.metadata().stem() + " transmittance");
    session.save(calibrated, output);
    if (output == null) {
      flatField.recount(session.progress());
    }
    Table summary =
        Table.row()
            .with("image", raw.name())
            .with("samples", raw.pixelCount() * raw.channelCount())
            .with("invalid", flatField.invalidSamples())
            .with("saturated", flatField.saturatedSamples())
            .table();
    return Results.of(summary, flatField.notes(), new View.Image(calibrated));
  }
}
