package org.spectralmargins.microscope;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.JsonFormat;
import org.spectralmargins.microscope.micromanager.Hardware;
import org.spectralmargins.microscope.simulator.Simulation;

/**
 * A microscope as Connect Microscope saves it. It is either real or simulated.
 *
 * @param microManager the roles of real devices
 * @param simulator the settings of simulated ones
 */
public record Profile(
    Travel travel, @Nullable Hardware microManager, @Nullable Simulation simulator) {
  public static final JsonFormat<Profile> FORMAT =
      new JsonFormat<>("Spectral Margins microscope profile", 1, Profile.class);

  public Profile {
    JsonFormat.require(travel != null, "\"travel\" is missing");
    JsonFormat.require(
        (microManager == null) != (simulator == null),
        "it needs either \"micro_manager\" or \"simulator\"");
  }

  public static Profile simulated(Simulation simulation) {
    return new Profile(simulation.travel(), null, simulation);
  }

  /** Reads a saved profile, or makes the bare one of a configuration, which moves nothing. */
  public static Profile open(Path file) {
    return FileNames.extension(file).equals("cfg")
        ? new Profile(Travel.NONE, Hardware.of(FileNames.requireFile(file)), null)
        : FORMAT.read(file);
  }
}
