package org.spectralmargins.commands.hyperspectral;

import java.util.List;
import java.util.stream.Stream;
import org.scijava.command.Command;
import org.scijava.plugin.Plugin;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.Table;

@Plugin(
    type = Command.class,
    visible = false,
    name = "probe",
    label = "Spectrum Under Cursor...",
    description =
        "Plots the spectrum of the pixel under the cursor as it moves, until the plot is closed. It"
            + " needs Fiji's desktop.")
public final class ProbeSpectrum extends CubeCommand {
  @Override
  public Results execute(Session session) {
    if (!session.frontend().opensWindows()) {
      throw new BadInputException(
          "Spectrum Under Cursor needs Fiji's desktop; spectra gives the spectra of points and"
              + " areas.");
    }
    Cube cube = cube(session);
    return Results.of(
        Table.of(Stream.empty()), List.of(), new View.Probe(cube, session.window().orElse(null)));
  }
}
