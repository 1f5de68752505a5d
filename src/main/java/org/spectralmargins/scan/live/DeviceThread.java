package org.spectralmargins.scan.live;

import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Progress;
import org.spectralmargins.microscope.Connection;
import org.spectralmargins.microscope.Rig;

/**
 * The one thread that drives a live microscope: it does what is asked, lends the devices out, and
 * looks in between.
 */
final class DeviceThread {
  private final Rig rig;
  private final Requests requests;
  private final Duties duties;
  private final Semaphore devices = new Semaphore(1, /* fair= */ true);
  private final AtomicBoolean stopping = new AtomicBoolean();
  private volatile boolean lent;
  private volatile boolean closed;
  private boolean givesWay;
  private @Nullable Runnable whileWaiting;

  /**
   * What the thread does for its owner.
   *
   * @param routine whenever nothing else is wanted
   * @param onRefusal hears that a request failed or was stopped
   * @param onFault hears that anything else failed
   */
  record Duties(
      Runnable routine,
      Runnable beforeLending,
      Runnable afterLending,
      Consumer<Throwable> onRefusal,
      Consumer<Throwable> onFault,
      Runnable onEnd) {}

  /** Leaves work that can wait, for something that the user wants. */
  private static final class GivingWay extends CancellationException {}

  DeviceThread(Connection connection, Requests requests, Duties duties) {
    this.requests = requests;
    this.duties = duties;
    this.rig = connection.rig((task, fraction) -> heed());
  }

  Rig rig() {
    return rig;
  }

  void start() {
    Background.daemon(this::drive).start();
  }

  /** Stops the drives, and drops all that was asked for. */
  void stop() {
    requests.clear();
    stopping.set(true);
  }

  void close() {
    closed = true;
  }

  boolean isClosed() {
    return closed;
  }

  boolean isLent() {
    return lent;
  }

  /** Whether the present work is left as soon as anything else is wanted. */
  void setGivesWay(boolean mayBeLeft) {
    givesWay = mayBeLeft;
  }

  /** For the rest of the present work. */
  void whileWaiting(Runnable work) {
    whileWaiting = work;
  }

  /** Waits until the devices are free and dark, and leaves them to some work meanwhile. */
  <T> T lend(Progress progress, Supplier<T> work) {
    try {
      while (!devices.tryAcquire(100, TimeUnit.MILLISECONDS)) {
        progress.update("Waiting for Live View", 0);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
    try {
      lent = true;
      // What was asked for meant the field as it is now.
      requests.clear();
      return work.get();
    } finally {
      lent = false;
      devices.release();
    }
  }

  /** After a failure the devices stand by. */
  void attempt(Runnable work, Consumer<Throwable> onFailure) {
    try {
      work.run();
    } catch (GivingWay e) {
      // It is taken up again when there is time.
    } catch (RuntimeException | OutOfMemoryError e) {
      if (closed || rig.isClosed()) {
        return;
      }
      requests.clear();
      try {
        rig.standBy();
      } catch (RuntimeException also) {
        e.addSuppressed(also);
      }
      (e instanceof CancellationException ? duties.onRefusal : onFailure).accept(e);
    } finally {
      whileWaiting = null;
      givesWay = false;
    }
  }

  private void drive() {
    devices.acquireUninterruptibly();
    try {
      while (!closed && !rig.isClosed()) {
        if (devices.hasQueuedThreads()) {
          giveTurn();
        } else {
          stopping.set(false);
          requests.next().ifPresent(task -> attempt(task, duties.onRefusal));
          attempt(duties.routine, duties.onFault);
        }
      }
    } finally {
      closed = true;
      end();
    }
  }

  private void giveTurn() {
    attempt(rig::standBy, duties.onFault);
    duties.beforeLending.run();
    devices.release();
    devices.acquireUninterruptibly();
    if (!closed) {
      attempt(duties.afterLending, duties.onFault);
    }
  }

  private void end() {
    try {
      rig.close();
    } catch (RuntimeException e) {
      duties.onRefusal.accept(e);
    } finally {
      devices.release();
      duties.onEnd.run();
    }
  }

  /** Called whenever the rig waits. */
  private void heed() {
    if (stopping.getAndSet(false) || closed) {
      throw new CancellationException();
    }
    if (givesWay && (!requests.isEmpty() || devices.hasQueuedThreads())) {
      throw new GivingWay();
    }
    if (whileWaiting != null) {
      whileWaiting.run();
    }
  }
}
