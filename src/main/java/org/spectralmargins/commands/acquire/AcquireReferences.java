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
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.Output;
import org.spectralmargins.microscope.Microscope;
import org.spectralmargins.microscope.Rig;
import org.spectralmargins.microscope.Travel;
import org.spectralmargins.microscope.acquire.ReferenceFrames;

@Plugin(
    type = Command.class,
    visible = false,
    name = "references",
    label = "Acquire References...",
    description =
        "Takes the white reference on blank glass and the dark one with the shutter closed. Without"
            + " coordinates it goes to the profile's place of blank glass, if there is one, and"
            + " back.")
public final class AcquireReferences extends MicroscopeCommand {
  @Parameter(
      label = EXPOSURE,
      description = "By default one that fills about three quarters of the camera's range.",
      required = false,
      min = "0.001",
      max = "60000")
  private @Nullable Double exposure;

  @Parameter(
      label = "Frames",
      description = "How many exposures to average.",
      min = "1",
      max = "256")
  private int frames = ReferenceFrames.DEFAULT_REPEATS;

  @Parameter(
      label = "Take",
      description =
          "Without a shutter, take white, block the light, and take dark at the same exposure.",
      choices = {"both", "white", "dark"})
  private String take = "both";

  @Parameter(
      label = "Save in folder",
      description = "A folder for white.hdr and dark.hdr.",
      style = FileWidget.DIRECTORY_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  public Results execute(Session session) {
    return withRig(
        session,
        null,
        (connection, rig) -> {
          Optional<Output> folder = output(output, session, session::outputFolder);
          if (take.equals("both") && !rig.has(Microscope.Part.SHUTTER)) {
            throw new BadInputException(
                "The microscope has no shutter; take white, block the light, and take dark.");
          }
          Travel.Place blank = x == null && y == null ? rig.drives().travel().blank() : null;
          List<Cube> cubes = rig.drives().visit(blank, () -> references(rig));
          return withHabits(taken(rig, cubes, folder, session), connection, rig, folder);
        });
  }

  private List<Cube> references(Rig rig) {
    ReferenceFrames references = new ReferenceFrames(rig, rig.camera(), rig.allBands(), frames);
    if (take.equals("dark")) {
      Optional.ofNullable(exposure).ifPresent(rig::setExposureMs);
      return List.of(references.dark());
    }
    Cube white = references.white(exposure);
    if (take.equals("white")) {
      return List.of(white);
    }
    Cube dark = references.dark();
    ReferenceFrames.requireDarker(dark, white);
    return List.of(white, dark);
  }
}
