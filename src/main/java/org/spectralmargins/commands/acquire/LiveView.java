package org.spectralmargins.commands.acquire;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.Hints;
import org.spectralmargins.io.Table;
import org.spectralmargins.learn.Model;
import org.spectralmargins.microscope.Connection;
import org.spectralmargins.microscope.Rig;
import org.spectralmargins.scan.live.LiveMicroscope;
import org.spectralmargins.scan.live.LiveSettings;
import org.spectralmargins.scan.live.Polarimeter;

@Plugin(
    type = Command.class,
    visible = false,
    name = "live",
    label = "Live View...",
    description =
        "Shows the camera's picture, with the stage and the focus at hand. From it one marks blank"
            + " glass and the corners of a scan. Other commands may be run meanwhile. It needs"
            + " Fiji's desktop.")
public final class LiveView extends FocusingCommand {
  @Parameter(
      label = "Model",
      description = "A model file, which tints the field wherever the stage rests.",
      required = false,
      persist = false)
  private @Nullable File model;

  @Parameter(
      label = "Analyser A",
      description = "From Calibrate Polarimeter. With it and W, a polarimeter shows its maps.",
      required = false,
      persist = false)
  private @Nullable File analyzer;

  @Parameter(
      label = "Generator W",
      description = "The one that goes with it.",
      required = false,
      persist = false)
  private @Nullable File generator;

  @Parameter(
      label = "Largest retardance (degrees)",
      attrs = @Attr(name = Option.RARE),
      description = "The top of that map's colour scale.",
      min = "0.1",
      max = "180")
  private double retardanceMax = 50;

  @Override
  boolean needsPolarimeter() {
    return analyzer != null;
  }

  @Override
  public Results execute(Session session) {
    if (!session.frontend().opensWindows()) {
      throw new BadInputException(
          "Live View needs Fiji's desktop; move, focus, snap and scan work without one.");
    }
    if ((analyzer == null) != (generator == null)) {
      throw new BadInputException("\"analyzer\" and \"generator\" go together.");
    }
    // It outlives this command, and so must not hear of an Esc that is meant for a later one.
    Optional<Model> classifier =
        Optional.ofNullable(model)
            .map(file -> Model.open(session.read(file.toPath()), Progress.NONE));
    try {
      return connected(session, connection -> open(connection, classifier, session));
    } catch (RuntimeException e) {
      classifier.ifPresent(Model::close);
      throw e;
    }
  }

  private Results open(Connection connection, Optional<Model> classifier, Session session) {
    Optional<Polarimeter> polarimeter =
        Optional.ofNullable(analyzer)
            .map(
                a ->
                    Polarimeter.of(
                        matrices(a, session),
                        matrices(requireNonNull(generator), session),
                        connection.microscope().camera(),
                        session.progress()));
    if (x != null || y != null) {
      try (Rig rig = connection.rig(session.progress())) {
        goTo(rig, null);
        rig.settle();
      }
    }
    LiveMicroscope live =
        new LiveMicroscope(
            connection,
            new LiveSettings(
                search(), classifier, polarimeter, retardanceMax, LiveSettings.SCREEN_RATE));
    Connected.watch(live);
    return Results.of(
        new Table(List.of(), List.of()),
        List.of(),
        new View.Live(live, Optional.ofNullable(model)));
  }

  private static Cube matrices(File file, Session session) {
    return session.stored(new ImageSource(file.getPath()), Hints.Purpose.STATES).cube();
  }
}
