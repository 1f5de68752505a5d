package org.spectralmargins.microscope;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.io.scan.Manifest;
import org.spectralmargins.microscope.micromanager.Core;
import org.spectralmargins.microscope.micromanager.Hardware;
import org.spectralmargins.microscope.micromanager.Install;
import org.spectralmargins.microscope.micromanager.MicroManager;
import org.spectralmargins.microscope.simulator.CervixSpecimen;
import org.spectralmargins.microscope.simulator.Simulation;
import org.spectralmargins.microscope.simulator.Simulator;
import org.spectralmargins.microscope.simulator.SlideSpecimen;
import org.spectralmargins.microscope.simulator.Specimen;

/** A microscope with its profile. Fiji keeps one between commands; the command line closes it. */
public record Connection(
    Profile profile, Microscope microscope, Optional<Specimen> specimen, long seed, Habits habits)
    implements AutoCloseable {

  /**
   * Loads the devices.
   *
   * @param seed picks the simulator's specimen
   * @param polarimeter whether the simulator is to hold the cervix instead of the slide
   */
  public static Connection open(Profile profile, long seed, boolean polarimeter) {
    Simulation simulation = profile.simulator();
    if (simulation == null) {
      Hardware hardware = requireNonNull(profile.microManager());
      return open(profile.travel(), Path.of(hardware.install()), hardware, core -> hardware);
    }
    Specimen specimen =
        polarimeter ? new CervixSpecimen(seed) : new SlideSpecimen(simulation, seed);
    return new Connection(
        profile, new Simulator(simulation, specimen), Optional.of(specimen), seed, new Habits());
  }

  /** Loads real devices, and gives them their roles once it is known what they offer. */
  public static Connection open(
      Travel travel, Path install, Hardware hardware, Function<Core, Hardware> roles) {
    Core core =
        Install.in(install.toAbsolutePath().normalize()).load(Path.of(hardware.configuration()));
    try {
      Hardware assigned = roles.apply(core);
      MicroManager microscope = new MicroManager(core, assigned);
      microscope.camera();
      return new Connection(
          new Profile(travel, assigned, null), microscope, Optional.empty(), 0, new Habits());
    } catch (RuntimeException e) {
      // Devices that stay loaded keep their ports from the next attempt.
      core.unloadAllDevices();
      throw e;
    }
  }

  /** What tells one simulated specimen from another. */
  public String specimenName() {
    return specimen.isPresent() ? "simulated, seed " + seed : "real";
  }

  /** The true outlines on a scan's mosaic, if the slide is simulated. */
  public Optional<OutlineLabels> truth(Manifest scan) {
    return specimen.orElse(null) instanceof SlideSpecimen slide
        ? Optional.of(slide.truth(scan))
        : Optional.empty();
  }

  public Rig rig(Progress progress) {
    return new Rig(microscope, profile.travel(), habits, progress);
  }

  /** The profile, with all that has been measured of real devices. */
  public Profile measuredProfile() {
    Hardware hardware = profile.microManager();
    return hardware == null
        ? profile
        : new Profile(
            profile.travel(),
            hardware.with(habits, habits.correct(microscope.camera()).ceiling()),
            null);
  }

  /** Every device, with its role. */
  public Table inventory() {
    if (microscope instanceof MicroManager real) {
      return real.inventory();
    }
    Stream<Microscope.Part> parts = Arrays.stream(Microscope.Part.values()).filter(microscope::has);
    return new Table(
        List.of("device", "role", "description"),
        Stream.concat(Stream.of("camera"), parts.map(Object::toString))
            .map(role -> List.<Object>of("simulated " + role, role, "Simulated"))
            .toList());
  }

  @Override
  public void close() {
    microscope.close();
  }
}
