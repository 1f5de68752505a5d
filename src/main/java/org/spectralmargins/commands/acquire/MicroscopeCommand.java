package org.spectralmargins.commands.acquire;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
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
import org.spectralmargins.image.Numbers;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.Output;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.scan.Camera;
import org.spectralmargins.microscope.Connection;
import org.spectralmargins.microscope.Microscope;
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
    // A simulated polarimeter that is being watched serves the other commands too.
    boolean takesAny = !needsPolarimeter() && microscope == null && Connected.isWatched();
    return Connected.use(
        session,
        old ->
            old.profile().equals(profile)
                && old.specimen()
                    .map(
                        s ->
                            old.seed() == specimen
                                && (takesAny || s.isPolarimetric() == needsPolarimeter()))
                    .orElse(true),
        () -> Connection.open(profile, specimen, needsPolarimeter()),
        work);
  }

  /** Runs work with the drives at the given coordinates. None moves unless all of them may. */
  final Results at(Session session, @Nullable Double z, Function<Rig, Results> work) {
    return withRig(session, z, (connection, rig) -> work.apply(rig));
  }

  /** The same, for work that needs the connection too. */
  final Results withRig(
      Session session, @Nullable Double z, BiFunction<Connection, Rig, Results> work) {
    return connected(
        session,
        connection -> {
          try (Rig rig = connection.rig(session.progress())) {
            goTo(rig, z);
            return work.apply(connection, rig);
          }
        });
  }

  final void goTo(Rig rig, @Nullable Double z) {
    if (z != null) {
      rig.drives().checkFocus(z);
    }
    if (x != null || y != null) {
      Position here = rig.drives().position();
      rig.drives()
          .startStage(
              Objects.requireNonNullElse(x, here.xUm()), Objects.requireNonNullElse(y, here.yUm()));
    }
    if (z != null) {
      rig.drives().moveFocus(z);
    }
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
            .with("saturation_level", rig.camera().saturation())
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

  /** Adds what was found out about the devices, and writes the profile that states it. */
  static Results withHabits(
      Results taken, Connection connection, Rig rig, Optional<Output> folder) {
    List<String> notes = new ArrayList<>(taken.notes());
    Camera camera = rig.camera();
    if (camera.saturation() < camera.fullDepth()) {
      notes.add(
          "The camera tops out at %s, below its %s bits."
              .formatted(camera.saturation(), camera.bitDepth()));
    }
    for (Microscope.Part part : Microscope.Part.values()) {
      if (rig.habits().settleMs(part) > 0) {
        notes.add(
            "The %s needs %s ms longer to settle than its profile says."
                .formatted(part, Numbers.format(rig.habits().settleMs(part))));
      }
    }
    Profile measured = connection.measuredProfile();
    if (!measured.equals(connection.profile()) && folder.isPresent()) {
      Path file =
          IntStream.iterate(1, n -> n + 1)
              .mapToObj(
                  n ->
                      folder
                          .get()
                          .path()
                          .resolve(n == 1 ? "measured.json" : "measured-" + n + ".json"))
              .filter(path -> !Files.exists(path))
              .findFirst()
              .orElseThrow();
      Output.file(file, List.of())
          .write(path -> Files.writeString(path, Profile.FORMAT.write(measured)));
      notes.add("%s is the profile with what was measured; use it from now on.".formatted(file));
    }
    return new Results(taken.summary(), notes, taken.views());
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
