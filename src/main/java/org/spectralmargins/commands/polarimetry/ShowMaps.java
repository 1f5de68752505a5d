package org.spectralmargins.commands.polarimetry;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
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
import org.spectralmargins.image.Outline;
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
      List.of(
          "linear_retardance_deg",
          "(azimuth|axis)_deg",
          "(linear_)?depolarization",
          "(linear_)?diattenuation");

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
      description = "The top of its colour bar. By default 50, or what holds the map.",
      required = false,
      persist = false,
      min = "0.1",
      max = "180")
  private @Nullable Double retardanceMax;

  @Parameter(
      label = "Cut lines",
      description = "A RoiSet of named lines to draw over each map.",
      required = false,
      persist = false)
  private @Nullable File cuts;

  @Parameter(
      label = "Outlines",
      description = "Any file of labels, such as zones or a margin, to draw over each map.",
      required = false,
      persist = false)
  private @Nullable File outlines;

  @Parameter(
      label = "Draw the ROIs",
      description = "In Fiji, also draws the lines and areas in the ROI Manager.")
  private boolean drawRois = false;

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
    List<Outline> drawn = new ArrayList<>();
    Stream.of(outlines, cuts)
        .filter(Objects::nonNull)
        .forEach(file -> drawn.addAll(MapOutlines.of(session.read(file.toPath()), stack)));
    if (drawRois) {
      drawn.addAll(MapOutlines.of("the ROI Manager", session.drawings().rois(), stack));
    }
    Cube picture =
        MuellerPictures.maps(
            sets.stream().map(this::chosen).toList(), retardanceMax, clockwise, drawn);
    session.save(picture, output);
    return Results.of(describe(picture), List.of(), new View.Image(picture));
  }

  private Cube chosen(Cube set) {
    List<String> present = set.metadata().channelNames();
    if (present.stream()
            .noneMatch(name -> name.endsWith("retardance_deg") || name.endsWith("azimuth_deg"))
        && names == null) {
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
