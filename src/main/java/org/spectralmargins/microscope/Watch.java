package org.spectralmargins.microscope;

import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.WorkFailedException;

/** Waits for devices, while listening for Esc and for the end of the program. */
final class Watch {
  private static final long POLL_NS = 100_000;
  private static final long REPORT_NS = 20_000_000;

  private final Progress progress;
  private final double timeoutS;
  private String task = "Driving the microscope";
  private double fraction;
  private volatile boolean halted;

  Watch(Progress progress, double timeoutS) {
    this.progress = progress;
    this.timeoutS = timeoutS;
  }

  void report(String newTask, double newFraction) {
    task = newTask;
    fraction = newFraction;
    check();
  }

  /** Throws if the work is to stop. */
  void check() {
    progress.update(task, fraction);
    if (halted) {
      throw new CancellationException();
    }
  }

  /** May be called from any thread. */
  void halt() {
    halted = true;
  }

  boolean isHalted() {
    return halted;
  }

  void pause(double milliseconds) {
    long end = System.nanoTime() + (long) (milliseconds * 1e6);
    await(() -> System.nanoTime() - end >= 0, milliseconds, "The clock did not advance");
  }

  /** Waits for a condition, for the time-out on top of the time that it is known to need. */
  void await(BooleanSupplier done, double neededMs, String complaint) {
    long start = System.nanoTime();
    long reported = start;
    while (!done.getAsBoolean()) {
      long now = System.nanoTime();
      if (now - start > timeoutS * 1e9 + neededMs * 1e6) {
        throw new WorkFailedException(
            "%s within %s s.".formatted(complaint, Numbers.format(timeoutS)));
      }
      if (now - reported > REPORT_NS) {
        check();
        reported = now;
      }
      LockSupport.parkNanos(POLL_NS);
    }
  }
}
