package org.spectralmargins.commands.acquire;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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
import org.spectralmargins.microscope.acquire.MuellerFrames;

@Plugin(
    type = Command.class,
    visible = false,
    name = "acquire-mueller",
    label = "Acquire Mueller Image...",
    description =
        "Takes the 16 polarisation states at each wavelength, for Build Mueller Matrix. It also"
            + " takes a dark image and the references for Calibrate Polarimeter.")
public final class AcquireMuellerImage extends MicroscopeCommand {
  @Parameter(
      label = EXPOSURE,
      description = "For every image. By default the camera's present one.",
      required = false,
      min = "0.001",
      max = "60000")
  private @Nullable Double exposure;

  @Parameter(
      label = "Frames",
      description = "How many exposures to average.",
      min = "1",
      max = "256")
  private int frames = 1;

  @Parameter(
      label = "Take",
      description =
          "The references are taken at the profile's blank place, which holds the mirror, or else"
              + " where the stage stands. By default both if there is such a place, otherwise the"
              + " specimen.",
      choices = {"both", "specimen", "references"},
      required = false)
  private @Nullable String take;

  @Parameter(
      label = "Save in folder",
      description =
          "A folder for the ENVI images intensities, dark, air, polarizer0, polarizer90 and plate.",
      style = FileWidget.DIRECTORY_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  boolean needsPolarimeter() {
    return true;
  }

  @Override
  public Results execute(Session session) {
    return withRig(
        session,
        null,
        (connection, rig) -> {
          Optional<Output> folder = output(output, session, session::outputFolder);
          return withHabits(taken(rig, images(rig), folder, session), connection, rig, folder);
        });
  }

  private List<Cube> images(Rig rig) {
    MuellerFrames polarimeter = new MuellerFrames(rig, frames);
    Travel.Place mirror = rig.drives().travel().blank();
    boolean unattended = mirror != null && rig.has(Microscope.Part.STANDARDS);
    String subject = Objects.requireNonNullElse(take, unattended ? "both" : "specimen");
    if (subject.equals("both") && !unattended) {
      throw new BadInputException(
          "Taking both needs a wheel of standards and a blank place in the profile; take the"
              + " specimen and the references in turn.");
    }
    Optional.ofNullable(exposure).ifPresent(rig::setExposureMs);
    List<Cube> cubes = new ArrayList<>();
    if (!subject.equals("specimen")) {
      cubes.addAll(rig.drives().visit(mirror, polarimeter::standards));
    }
    if (rig.has(Microscope.Part.SHUTTER)) {
      cubes.add(polarimeter.dark());
    }
    if (!subject.equals("references")) {
      cubes.add(polarimeter.specimen());
    }
    return cubes;
  }
}
