package org.spectralmargins.commands.acquire;

import java.io.File;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.spectralmargins.commands.api.Help;
import org.spectralmargins.commands.api.MarginsCommand;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.Output;
import org.spectralmargins.io.Table;
import org.spectralmargins.microscope.Connection;
import org.spectralmargins.microscope.Position;
import org.spectralmargins.microscope.Profile;
import org.spectralmargins.microscope.Rig;
import org.spectralmargins.microscope.acquire.Exposures;

/** The keys that say which microscope to use, and where its stage should be. */
abstract class MicroscopeCommand extends MarginsCommand {
  static final String EXPOSURE = "Exposure (ms)";

  @Parameter(
      label = "Microscope",
      description =
          "The simulator, a profile from Connect Microscope, or a Micro-Manager .cfg. In Fiji,"
              + " empty for the one that was used last.",
      required = false,
      persist = false)
  protected @Nullable File microscope;

  @Parameter(
      label = "Simulator's seed",
      attrs = @Attr(name = Option.RARE),
      description = "Picks the simulated specimen; at first 1. " + Help.SEED,
      required = false,
      persist = false)
  protected @Nullable Integer seed;

  @Parameter(
      label = "X (um)",
      description = "The absolute position of the stage. By default where it stands.",
      required = false,
      persist = false)
  protected @Nullable Double x;

  @Parameter(label = "Y (um)", description = "The same for Y.", required = false, persist = false)
  protected @Nullable Double y;

  @Override
  protected final boolean leadsWithInheritedKeys() {
    return true;
  }

  /** Whether the simulator is to be the polarimeter. */
  boolean needsPolarimeter() {
    return false;
  }

  final Results connected(Session session, Function<Connection, Results> work) {
    Optional<Connection> current = Connected.current(session);
    Profile profile =
        microscope != null
            ? Connected.profile(microscope, session)
            : current
                .map(Connection::profile)
                .orElseThrow(
                    () ->
                        new BadInputException(
                            "No microscope is connected; give \"microscope\": simulator, a profile"
                                + " or a Micro-Manager .cfg."));
    long specimen =
        seed != null
            ? seed
            : current.filter(old -> microscope == null).map(Connection::seed).orElse(1L);
    return Connected.use(
        session,
        old ->
            old.profile().equals(profile)
                && old.specimen()
                    .map(s -> old.seed() == specimen && s.isPolarimetric() == needsPolarimeter())
                    .orElse(true),
        () -> Connection.open(profile, specimen, needsPolarimeter()),
        work);
  }

  /** Runs work with the drives at the given coordinates. None moves unless all of them may. */
  final Results at(Session session, @Nullable Double z, Function<Rig, Results> work) {
    return connected(
        session,
        connection -> {
          try (Rig rig = connection.rig(session.progress())) {
            if (z != null) {
              rig.drives().checkFocus(z);
            }
            if (x != null || y != null) {
              Position here = rig.drives().position();
              rig.drives()
                  .startStage(
                      Objects.requireNonNullElse(x, here.xUm()),
                      Objects.requireNonNullElse(y, here.yUm()));
            }
            if (z != null) {
              rig.drives().moveFocus(z);
            }
            return work.apply(rig);
          }
        });
  }

  /** Starts a summary with where the drives stand. */
  static Table.Row position(Rig rig) {
    Position at = rig.drives().position();
    return Table.row()
        .with("x_um", at.xUm())
        .with("y_um", at.yUm())
        .with("z_um", at.zUm())
        .with("simulated", rig.camera().simulated());
  }

  /** Summarises the cubes that were taken, and writes each under its name if there is a folder. */
  static Results taken(Rig rig, List<Cube> cubes, Optional<Output> folder, Session session) {
    long saturated = cubes.stream().mapToLong(Exposures::saturated).sum();
    Table summary =
        position(rig)
            .with("exposure_ms", rig.exposureMs())
            .with("bands", rig.camera().bands())
            .with("saturated", saturated)
            .table();
    rig.rest();
    folder.ifPresent(
        output ->
            output.write(
                path -> {
                  for (Cube cube : cubes) {
                    CubeFiles.write(cube, path.resolve(cube.name() + ".hdr"), session.progress());
                  }
                }));
    List<String> notes =
        saturated > 0
            ? List.of(saturated + " samples are saturated; shorten the exposure.")
            : List.of();
    return new Results(summary, notes, cubes.stream().<View>map(View.Image::new).toList());
  }

  /** Only where images are shown may they go unsaved. */
  static Optional<Output> output(
      @Nullable File output, Session session, Function<File, Output> kind) {
    if (output == null && !session.frontend().showsResults()) {
      throw new BadInputException("Give \"output\", where to save what is taken.");
    }
    return Optional.ofNullable(output).map(kind);
  }
}
