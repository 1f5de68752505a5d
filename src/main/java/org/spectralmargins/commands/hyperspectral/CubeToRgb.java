package org.spectralmargins.commands.hyperspectral;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.Table;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.spectral.Levels;

@Plugin(
    type = Command.class,
    visible = false,
    name = "rgb",
    label = "Cube to RGB...",
    description =
        "Renders a cube as the eye would see it in daylight. A cube outside the visible range gets"
            + " false colours.")
public final class CubeToRgb extends CubeCommand {
  @Parameter(
      label = "Save as",
      description = "The picture: .png, .tif, or .ome.tif for a tiled pyramid. Optional in Fiji.",
      style = FileWidget.SAVE_STYLE,
      required = false,
      persist = false)
  private @Nullable File output;

  @Override
  public Results execute(Session session) {
    Cube cube = cube(session);
    Cube picture = Colors.picture(cube);
    session.save(picture, output);

    boolean trueColor = Colors.areTrue(cube.metadata());
    List<String> notes = new ArrayList<>();
    if (!trueColor) {
      notes.add(
          cube.name()
              + " is not known to span the visible range, so the picture is in false colour: the"
              + " last third of its bands is red, the first blue.");
    }
    Levels.noteOnCounts(cube).ifPresent(notes::add);
    Table summary =
        Table.row()
            .with("image", cube.name())
            .with("width", cube.width())
            .with("height", cube.height())
            .with("colour", trueColor ? "true colour" : "false colour")
            .table();
    return Results.of(summary, notes, View.Annotated.picture(picture, cube));
  }
}
