package org.spectralmargins.commands.acquire;

import java.io.File;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.microscope.Connection;
import org.spectralmargins.microscope.Profile;
import org.spectralmargins.microscope.simulator.Simulation;

/** The microscope that Fiji keeps between commands, since loading one is slow and may home it. */
final class Connected {
  static final String SIMULATOR = "simulator";

  /** Commands run on threads of their own in Fiji, and only one may drive the devices. */
  private static final Semaphore DRIVER = new Semaphore(1);

  private static @Nullable Connection kept;

  private Connected() {}

  /** The profile that a {@code microscope} key names. */
  static Profile profile(File name, Session session) {
    return name.getPath().equalsIgnoreCase(SIMULATOR)
        ? Profile.simulated(Simulation.DEFAULT)
        : Profile.open(session.read(name.toPath()));
  }

  static Optional<Connection> current(Session session) {
    return Optional.ofNullable(kept).filter(connection -> session.frontend().keepsMicroscope());
  }

  /** Runs work on the kept microscope if it suits, or else on a new one that takes its place. */
  static Results use(
      Session session,
      Predicate<Connection> suits,
      Supplier<Connection> opener,
      Function<Connection, Results> work) {
    if (!session.frontend().keepsMicroscope()) {
      try (Connection connection = opener.get()) {
        return work.apply(connection);
      }
    }
    if (!DRIVER.tryAcquire()) {
      throw new BadInputException(
          "Another command is using the microscope; wait for it, or stop it with Esc.");
    }
    try {
      Connection old = kept;
      if (old != null && !suits.test(old)) {
        kept = null;
        old.close();
      }
      kept = Objects.requireNonNullElseGet(kept, opener);
      return work.apply(kept);
    } finally {
      DRIVER.release();
    }
  }
}
