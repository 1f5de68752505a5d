package org.spectralmargins.commands.acquire;

import java.io.File;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.Output;
import org.spectralmargins.microscope.acquire.Exposures;

@Plugin(
    type = Command.class,
    visible = false,
    name = "snap",
    label = "Snap Cube...",
    description = "Takes every band of one field, as raw counts.")
public final class SnapCube extends MicroscopeCommand {
  @Parameter(
      label = "Z (um)",
      description = "The same for the focus drive.",
      required = false,
      persist = false)
  private @Nullable Double z;

  @Parameter(
      label = EXPOSURE,
      description = "That of the references. By default the camera's present one.",
      required = false,
      min = "0.001",
      max = "60000")
  private @Nullable Double exposure;

  @Parameter(
      label = "Save as",
      description = "An ENVI header (.hdr) or a TIFF stack.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  public Results execute(Session session) {
    return at(
        session,
        z,
        rig -> {
          Optional<Output> file = output(output, session, session::outputFile);
          Optional.ofNullable(exposure).ifPresent(rig::setExposureMs);
          List<short[]> frames = Exposures.take(rig, rig.allBands(), 1, "Taking the cube");
          Cube cube = Exposures.cube(rig, rig.camera().metadata("snap"), frames);
          Results taken = taken(rig, List.of(cube), Optional.empty(), session);
          file.ifPresent(target -> CubeFiles.save(cube, target, session.progress()));
          return taken;
        });
  }
}
