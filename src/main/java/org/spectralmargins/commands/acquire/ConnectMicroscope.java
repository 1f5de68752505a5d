package org.spectralmargins.commands.acquire;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.MarginsCommand;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.Table;
import org.spectralmargins.microscope.Connection;
import org.spectralmargins.microscope.Profile;
import org.spectralmargins.microscope.Travel;
import org.spectralmargins.microscope.micromanager.Hardware;
import org.spectralmargins.microscope.micromanager.Roles;
import org.spectralmargins.microscope.simulator.Simulation;

@Plugin(
    type = Command.class,
    visible = false,
    name = "connect",
    label = "Connect Microscope...",
    description =
        "Lists a microscope's devices, and saves their roles and limits in a profile. Real hardware"
            + " does not move until the limits are set. An empty field keeps what the configuration"
            + " or profile has.")
public final class ConnectMicroscope extends MarginsCommand {
  private static final String LABEL = "A device's label, if not the configuration's default.";
  private static final String SELECTOR =
      " Write state:DEVICE, presets:GROUP or property:DEVICE:NAME, and add =a,b,c to list the"
          + " states.";

  @Parameter(
      label = "Microscope",
      description = "The simulator, a Micro-Manager .cfg, or a profile to start from.")
  private File microscope;

  @Parameter(
      label = "Micro-Manager folder",
      description = "Where Micro-Manager 2 is installed. By default the folder of the .cfg.",
      style = FileWidget.DIRECTORY_STYLE,
      required = false)
  private @Nullable File install;

  @Parameter(
      label = "Camera",
      attrs = @Attr(name = Option.RARE),
      description = LABEL,
      required = false)
  private @Nullable String camera;

  @Parameter(
      label = "XY stage",
      attrs = @Attr(name = Option.RARE),
      description = LABEL,
      required = false)
  private @Nullable String stage;

  @Parameter(
      label = "Focus drive",
      attrs = @Attr(name = Option.RARE),
      description = LABEL,
      required = false)
  private @Nullable String focus;

  @Parameter(
      label = "Shutter",
      attrs = @Attr(name = Option.RARE),
      description = LABEL,
      required = false)
  private @Nullable String shutter;

  @Parameter(
      label = "Bands",
      description =
          "What selects the wavelength."
              + SELECTOR
              + " For a camera that delivers every band, write channels or sequence.",
      required = false)
  private @Nullable String bands;

  @Parameter(
      label = "Wavelengths (nm)",
      description =
          "Such as 450,550,600 or 460-700:10. By default the numbers in the names of the states.",
      required = false)
  private @Nullable String wavelengths;

  @Parameter(
      label = "Generator",
      attrs = @Attr(name = Option.RARE),
      description = "What selects the four polarisations of the light." + SELECTOR,
      required = false)
  private @Nullable String generator;

  @Parameter(
      label = "Analyser",
      attrs = @Attr(name = Option.RARE),
      description = "Likewise, the four of the analyser.",
      required = false)
  private @Nullable String analyzer;

  @Parameter(
      label = "Standards",
      attrs = @Attr(name = Option.RARE),
      description =
          "Likewise, the wheel with nothing, polarisers at 0 and 90 degrees, and the wave plate.",
      required = false)
  private @Nullable String standards;

  @Parameter(
      label = "Settle time (ms)",
      attrs = @Attr(name = Option.RARE),
      description =
          "The wait after a selector says that it is ready; at first 50. Acquire References"
              + " measures what more it needs.",
      required = false,
      min = "0",
      max = "10000")
  private @Nullable Double settle;

  @Parameter(
      label = "Saturation level",
      attrs = @Attr(name = Option.RARE),
      description =
          "The count at which the camera tops out. By default it is found when references are"
              + " taken.",
      required = false,
      min = "1",
      max = "65535")
  private @Nullable Integer saturation;

  @Parameter(
      label = "Pixel size (um)",
      description = "On the specimen. Measure Pixel Size finds it, and the next two.",
      required = false,
      min = "0.001")
  private @Nullable Double pixelSize;

  @Parameter(
      label = "Camera rotation (degrees)",
      attrs = @Attr(name = Option.RARE),
      description = "The angle of the image's rows, from the stage's X axis towards its Y axis.",
      required = false)
  private @Nullable Double rotation;

  @Parameter(
      label = "Mirrored",
      attrs = @Attr(name = Option.RARE),
      description = "Whether the image is upside down once that turn is undone.",
      choices = {"true", "false"},
      required = false)
  private @Nullable String mirrored;

  @Parameter(
      label = "X limits (um)",
      description = "The lowest and highest absolute position, such as -20000:20000.",
      required = false)
  private @Nullable String xLimits;

  @Parameter(label = "Y limits (um)", description = "The same for Y.", required = false)
  private @Nullable String yLimits;

  @Parameter(
      label = "Z limits (um)",
      description = "The same for Z. Keep the objective clear of the slide.",
      required = false)
  private @Nullable String zLimits;

  @Parameter(
      label = "Blank place (um)",
      description = "X:Y of blank glass, or of a polarimeter's mirror, where references are taken.",
      required = false)
  private @Nullable String blank;

  @Parameter(
      label = "Backlash (um)",
      attrs = @Attr(name = Option.RARE),
      description = "Every move ends with this distance in the positive direction; at first 0.",
      required = false,
      min = "0",
      max = "1000")
  private @Nullable Double backlash;

  @Parameter(
      label = "Time-out (s)",
      attrs = @Attr(name = Option.RARE),
      description = "How long a move or a frame may take; at first 30.",
      required = false,
      min = "0.01")
  private @Nullable Double timeout;

  @Parameter(
      label = "Save profile as",
      description = "A .json file to give as the microscope of other commands.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  public Results execute(Session session) {
    Profile before = Connected.profile(microscope, session);
    Travel travel = travel(before.travel());
    Consumer<Profile> saver = Connected.saver(output, session);
    return Connected.use(
        session,
        old -> false,
        () -> open(before, travel),
        connection -> {
          Table devices = connection.inventory();
          saver.accept(connection.profile());
          boolean limited = travel.x() != null && travel.y() != null && travel.z() != null;
          return Results.of(
              devices,
              limited ? List.of() : List.of("An axis does not move until its limits are set."));
        });
  }

  private Connection open(Profile before, Travel travel) {
    Hardware hardware = before.microManager();
    Boolean flipped = mirrored == null ? null : Boolean.valueOf(mirrored);
    Roles roles =
        new Roles(
            camera,
            stage,
            focus,
            shutter,
            bands,
            wavelengths,
            generator,
            analyzer,
            standards,
            settle,
            pixelSize,
            rotation,
            flipped,
            saturation);
    if (hardware != null) {
      Path folder = install == null ? Path.of(hardware.install()) : install.toPath();
      return Connection.open(
          travel, folder, hardware, core -> roles.assign(hardware, folder, core));
    }
    if (Stream.of(
            install,
            camera,
            stage,
            focus,
            shutter,
            bands,
            wavelengths,
            generator,
            analyzer,
            standards,
            pixelSize,
            saturation)
        .anyMatch(Objects::nonNull)) {
      throw new BadInputException(
          "The simulator has its own devices, bands and pixel size; leave those empty.");
    }
    Simulation simulation = requireNonNull(before.simulator());
    Simulation turned =
        simulation.turned(
            Objects.requireNonNullElse(rotation, simulation.rotationDeg()),
            Objects.requireNonNullElse(flipped, simulation.mirrored()));
    return Connection.open(new Profile(travel, null, turned), 1, /* polarimeter= */ false);
  }

  private Travel travel(Travel before) {
    return new Travel(
        xLimits == null ? before.x() : NumberPair.parse("x_limits", xLimits, Travel.Limits::new),
        yLimits == null ? before.y() : NumberPair.parse("y_limits", yLimits, Travel.Limits::new),
        zLimits == null ? before.z() : NumberPair.parse("z_limits", zLimits, Travel.Limits::new),
        blank == null ? before.blank() : NumberPair.parse("blank", blank, Travel.Place::new),
        Objects.requireNonNullElse(backlash, before.backlashUm()),
        Objects.requireNonNullElse(timeout, before.timeoutS()));
  }
}
