package org.spectralmargins.commands.acquire;

import java.io.File;
import java.nio.file.Files;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Output;
import org.spectralmargins.microscope.Connection;
import org.spectralmargins.microscope.Profile;
import org.spectralmargins.microscope.simulator.Simulation;
import org.spectralmargins.scan.live.LiveMicroscope;

/** The microscope that Fiji keeps between commands, since loading one is slow and may home it. */
final class Connected {
  static final String SIMULATOR = "simulator";

  /** Commands run on threads of their own in Fiji, and only one may drive the devices. */
  private static final Semaphore DRIVER = new Semaphore(1);

  private static @Nullable Connection kept;

  private static volatile @Nullable LiveMicroscope live;

  private Connected() {}

  /** Has a live view of the kept microscope, in place of any other, give way to later commands. */
  static void watch(LiveMicroscope view) {
    endLiveView();
    live = view;
  }

  static boolean isWatched() {
    LiveMicroscope view = live;
    return view != null && view.isOpen();
  }

  private static void endLiveView() {
    LiveMicroscope view = live;
    live = null;
    if (view != null) {
      view.abandon();
    }
  }

  /** The profile that a {@code microscope} key names. */
  static Profile profile(File name, Session session) {
    return name.getPath().equalsIgnoreCase(SIMULATOR)
        ? Profile.simulated(Simulation.DEFAULT)
        : Profile.open(session.read(name.toPath()));
  }

  /** Saves a profile in a file that is checked now, or does nothing if none is named. */
  static Consumer<Profile> saver(@Nullable File file, Session session) {
    if (file == null) {
      return profile -> {};
    }
    Output target = session.outputFile(file);
    if (!FileNames.extension(file.toPath()).equals("json")) {
      throw new BadInputException(file + " must end in .json.");
    }
    return profile -> target.write(path -> Files.writeString(path, Profile.FORMAT.write(profile)));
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
      Supplier<Results> turn = () -> work.apply(keep(suits, opener));
      LiveMicroscope view = live;
      return view == null ? turn.get() : view.lend(session.progress(), turn);
    } finally {
      DRIVER.release();
    }
  }

  private static Connection keep(Predicate<Connection> suits, Supplier<Connection> opener) {
    Connection old = kept;
    if (old != null && !suits.test(old)) {
      kept = null;
      try {
        endLiveView();
      } finally {
        old.close();
      }
    }
    kept = Objects.requireNonNullElseGet(kept, opener);
    return kept;
  }
}
