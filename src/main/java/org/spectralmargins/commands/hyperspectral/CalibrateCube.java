package org.spectralmargins.commands.hyperspectral;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.Help;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.ReadingCommand;
import org.spectralmargins.commands.api.References;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Blocks;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.ImageFolder;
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
public final class CalibrateCube extends ReadingCommand {
  @Parameter(label = "Raw cube", description = Help.INPUT, required = false, persist = false)
  private @Nullable ImageSource input;

  @Parameter(
      label = "White reference",
      description = Help.WHITE + " A Specim capture has its own.",
      required = false)
  private @Nullable ImageSource white;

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
    List<Path> capture =
        Optional.ofNullable(input)
            .flatMap(ImageSource::name)
            .map(folder -> ImageFolder.capture(folder.toPath()))
            .orElse(List.of());
    List<ImageSource> own = capture.stream().map(ImageSource::new).toList();
    Cube raw = session.image(own.isEmpty() ? input : own.get(0));
    References references =
        white == null && !own.isEmpty()
            ? new References(own.get(1), own.size() > 2 ? own.get(2) : dark, saturation)
            : new References(white, dark, saturation);
    FlatField flatField =
        references
            .flatField(raw, session)
            .orElseThrow(
                () -> new BadInputException("Calibrate Cube needs \"white\". " + Help.WHITE));
    Cube calibrated = flatField.transmittance().withName(raw.metadata().stem() + " transmittance");
    session.save(calibrated, output);
    if (output == null) {
      Blocks.forEach(
          calibrated,
          session.progress().task("Counting faults"),
          () -> (region, first, planes) -> {});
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
