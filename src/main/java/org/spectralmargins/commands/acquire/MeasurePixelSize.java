package org.spectralmargins.commands.acquire;

import java.io.File;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.scan.Camera;
import org.spectralmargins.microscope.Connection;
import org.spectralmargins.microscope.Profile;
import org.spectralmargins.microscope.acquire.StageCalibration;
import org.spectralmargins.microscope.micromanager.Hardware;

@Plugin(
    type = Command.class,
    visible = false,
    name = "pixel-size",
    label = "Measure Pixel Size...",
    description =
        "Measures the pixel size and how the camera is turned and mirrored. First bring tissue that"
            + " fills the field into focus. The stage then moves by up to a third of a field each"
            + " way, and comes back. Repeat it for each objective.")
public final class MeasurePixelSize extends MicroscopeCommand {
  @Parameter(
      label = "Save profile as",
      description =
          "A new .json profile with the result. In Fiji, the connected microscope uses the result"
              + " at once.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  public Results execute(Session session) {
    return withRig(
        session,
        null,
        (connection, rig) -> {
          Consumer<Profile> saver = Connected.saver(output, session);
          Camera before = rig.camera();
          StageCalibration.Outcome outcome = new StageCalibration(rig).run();
          Hardware.Geometry found = outcome.geometry().rounded();
          if (connection.specimen().isEmpty()) {
            connection.habits().setOptics(found);
          }
          saver.accept(connection.measuredProfile());
          Table summary =
              Table.row()
                  .with("pixel_size_um", found.pixelSizeUm())
                  .with("rotation_deg", found.rotationDeg())
                  .with("mirrored", found.mirrored())
                  .with("moves", outcome.moves())
                  .with("misfit_percent", Numbers.round(100 * outcome.misfit(), 2))
                  .with("former_pixel_size_um", before.pixelSizeUm())
                  .with("former_rotation_deg", before.rotationDeg())
                  .with("former_mirrored", before.mirrored())
                  .with("simulated", before.simulated())
                  .table();
          return Results.of(summary, notes(connection));
        });
  }

  private List<String> notes(Connection connection) {
    if (connection.specimen().isPresent()) {
      return List.of("The simulator knows its own optics, and keeps them.");
    }
    return output == null
        ? List.of("To keep the result for another day, give \"output\".")
        : List.of();
  }
}
