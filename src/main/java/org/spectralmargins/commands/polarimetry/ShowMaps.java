package org.spectralmargins.commands.polarimetry;

import java.io.File;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.MarginsCommand;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.Suggestion;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.Table;
import org.spectralmargins.polarimetry.Wavelengths;
import org.spectralmargins.report.polarimetry.MuellerPictures;

@Plugin(
    type = Command.class,
    visible = false,
    name = "maps",
    label = "Show Polarimetric Maps...",
    description =
        "Draws the maps of a decomposition with colour bars and units. The azimuth gets cyclic"
            + " colours and ticks along the fast axis.")
public final class ShowMaps extends MarginsCommand {
  private static final List<String> USUAL =
      List.of("linear_retardance_deg", "azimuth_deg", "depolarization", "diattenuation");

  @Parameter(
      label = "Maps",
      description = "What Decompose Mueller Matrix wrote." + MatrixCommand.ACTIVE,
      required = false,
      persist = false)
  private @Nullable ImageSource input;

  @Parameter(
      label = "Names",
      description =
          "The maps to draw, such as \"lambda1 lambda2\", or \"all\". By default linear retardance,"
              + " azimuth, depolarization and diattenuation.",
      required = false)
  private @Nullable String names;

  @Parameter(
      label = "Largest retardance (degrees)",
      description = "The top of the colour bar of retardance.",
      min = "0.1",
      max = "180")
  private double retardanceMax = 50;

  @Parameter(
      label = "Azimuth runs clockwise",
      description =
          "Whether your instrument's angles grow clockwise on the screen. It turns the ticks.",
      attrs = @Attr(name = Option.RARE))
  private boolean clockwise = false;

  @Parameter(
      label = "Save as",
      description = "The picture, .png or .tif. Optional in Fiji.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  public Results execute(Session session) {
    Cube stack = session.image(input).values();
    List<Cube> sets =
        Wavelengths.split(
            stack, Wavelengths.channelsPerSet(stack.metadata(), stack.channelCount()));
    Cube picture =
        MuellerPictures.maps(sets.stream().map(this::chosen).toList(), retardanceMax, clockwise);
    session.save(picture, output);
    return Results.of(describe(picture), List.of(), new View.Image(picture));
  }

  private Cube chosen(Cube set) {
    List<String> present = set.metadata().channelNames();
    if (present.stream().noneMatch(name -> name.endsWith("azimuth_deg")) && names == null) {
      throw new BadInputException(
          set.name() + " holds no polarimetric maps; run Decompose Mueller Matrix first.");
    }
    List<String> wanted =
        names == null
            ? USUAL.stream()
                .flatMap(
                    usual -> present.stream().filter(name -> name.matches("(set \\d+ )?" + usual)))
                .toList()
            : names.equals("all") ? present : List.of(names.split("[\\s,;]+"));
    for (String name : wanted) {
      if (!present.contains(name)) {
        throw new BadInputException(
            "%s has no map \"%s\"%s".formatted(set.name(), name, Suggestion.ending(name, present)));
      }
    }
    return set.select(wanted.stream().mapToInt(present::indexOf).toArray());
  }

  static Table describe(Cube picture) {
    return Table.row()
        .with("picture", picture.name())
        .with("width", picture.width())
        .with("height", picture.height())
        .table();
  }
}
