package org.spectralmargins.scan.live;

import java.awt.geom.Point2D;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.focus.Brenner;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.io.scan.Camera;
import org.spectralmargins.learn.Model;
import org.spectralmargins.microscope.Connection;
import org.spectralmargins.microscope.Microscope;
import org.spectralmargins.microscope.Position;
import org.spectralmargins.microscope.Rig;
import org.spectralmargins.microscope.acquire.Autofocus;
import org.spectralmargins.microscope.acquire.Exposures;
import org.spectralmargins.microscope.acquire.ReferenceFrames;

/**
 * Keeps a microscope's picture coming, and moves it as the user asks. One thread of its own drives
 * the devices; every public method may be called from any other, and none but {@link #lend} waits.
 */
public final class LiveMicroscope implements AutoCloseable {
  /** Asking a stage where it is may take as long as a frame. */
  private static final long POSITION_NS = 250_000_000;

  private static final long IDLE_NS = 10_000_000;
  private static final double LONG_EXPOSURE_MS = 200;
  private static final double JITTER_UM = 1;
  private static final int ZOOM = 4;

  private final Rig rig;
  private final LiveSettings settings;
  private final DeviceThread thread;
  private final Requests requests = new Requests(this::move);

  private final Background<List<LiveMap>> maps = new Background<>(this::publish, this::pauseOn);
  private final Background<BufferedImage> tints = new Background<>(this::publish, this::giveUpTint);
  private final Optional<MuellerCycle> cycle;
  private final Optional<LiveTint> tint;

  private volatile Listener listener = new Listener() {};
  private volatile Camera camera;
  private volatile @Nullable LivePicture picture;
  private volatile Position position;
  private volatile int band;
  private volatile double exposureMs;
  private volatile Marks marks = Marks.NONE;
  private volatile boolean zoomed;
  private volatile int mapWidthPx = Integer.MAX_VALUE;
  private volatile boolean tinting = true;
  private volatile boolean paused;

  private Position restedAt;

  private long locatedAtNs = System.nanoTime();

  /** Hears of all that happens, on the threads of the live view. */
  public interface Listener {
    /** There is a new {@link #scene}. */
    default void changed() {}

    default void say(String sentence) {}

    default void failed(Throwable failure) {}

    /** The devices are free, and the shutter is closed. */
    default void closed() {}
  }

  /** The caller must have the devices to itself. They stay idle until {@link #start}. */
  public LiveMicroscope(Connection connection, LiveSettings settings) {
    this.settings = settings;
    this.thread =
        new DeviceThread(
            connection,
            requests,
            new DeviceThread.Duties(
                this::routine,
                this::restart,
                this::takeUp,
                failure -> listener.failed(failure),
                this::pauseOn,
                this::end));
    this.rig = thread.rig();
    try {
      this.camera = rig.camera();
      settings.check(camera);
      this.cycle =
          settings
              .polarimeter()
              .map(p -> new MuellerCycle(rig, p, settings.retardanceMaxDeg(), maps));
      this.position = rig.drives().position();
      this.exposureMs = rig.exposureMs();
    } catch (RuntimeException e) {
      rig.close();
      throw e;
    }
    this.restedAt = position;
    this.band = camera.focusBand();
    this.tint = settings.model().map(model -> new LiveTint(model, tints));
    cycle.ifPresent(states -> tint.ifPresent(t -> t.takeWith(states::takeAllBands)));
  }

  public void start(Listener watcher) {
    listener = watcher;
    thread.start();
  }

  public LiveSettings settings() {
    return settings;
  }

  public LiveScene scene() {
    return new LiveScene(
        camera,
        Optional.ofNullable(picture),
        tints.result().filter(image -> tinting),
        maps.result().orElse(List.of()),
        position,
        band,
        exposureMs,
        marks,
        tinting,
        paused,
        thread.isLent());
  }

  /**
   * Shifts the view by pixels of the camera, which count as micrometres until they are measured.
   */
  public void moveBy(double rightPx, double downPx) {
    Camera known = Double.isNaN(camera.pixelSizeUm()) ? camera.lying(1, 0, false) : camera;
    Point2D um = known.toStage(rightPx, downPx);
    ask(() -> requests.move(um.getX(), um.getY(), 0));
  }

  public void focusBy(double um) {
    ask(() -> requests.move(0, 0, um));
  }

  public void autofocus() {
    change(
        "Focusing...",
        () -> {
          cycle.ifPresent(MuellerCycle::selectBrightest);
          Autofocus.Outcome outcome =
              new Autofocus(rig, band, Brenner.NORMALIZED, settings.focus()).run(this::show);
          return outcome.zUm().isPresent()
              ? "In focus."
              : "No focus found: " + outcome.curve().failure() + ".";
        });
  }

  public void setBand(int wanted) {
    Objects.checkIndex(wanted, camera.bands());
    change(
        "",
        () -> {
          band = wanted;
          return "";
        });
  }

  public void setExposureMs(double milliseconds) {
    change(
        "",
        () -> {
          rig.setExposureMs(milliseconds);
          return "";
        });
  }

  /** For the present band and field. */
  public void autoExpose() {
    change(
        "Setting the exposure...",
        () -> {
          cycle.ifPresent(MuellerCycle::selectBrightest);
          Exposures.adjust(rig, new int[] {band});
          return "";
        });
  }

  /** Refuses a field that is not glass. For a model, it takes the references too. */
  public void markBlank() {
    change(
        "Taking the references...",
        () -> {
          ReferenceFrames frames =
              tint.isPresent()
                  ? new ReferenceFrames(
                      rig, camera, rig.allBands(), ReferenceFrames.DEFAULT_REPEATS)
                  : new ReferenceFrames(rig, camera.withOnly(band), new int[] {band}, 1);
          Cube white = frames.white(null);
          Cube dark = rig.has(Microscope.Part.SHUTTER) ? frames.dark() : null;
          if (dark != null) {
            ReferenceFrames.requireDarker(dark, white);
          }
          tint.ifPresent(t -> t.takeWith(rig, white, dark));
          marks = marks.withBlank(rig.drives().position());
          return "Blank glass is marked, and the exposure is set for it.";
        });
  }

  public void markCorner() {
    mark(() -> marks.withCorner(rig.drives().position()));
  }

  public void clearCorners() {
    mark(() -> marks.withoutCorners());
  }

  /** Shows only the middle of the frame. */
  public void setZoomed(boolean on) {
    zoomed = on;
  }

  /** How wide the screen shows a map, which spares the pixels that it has no room for. */
  public void setMapWidth(int pixels) {
    mapWidthPx = Math.max(1, pixels);
  }

  public void setTinting(boolean on) {
    tinting = on;
    publish();
  }

  /** A pause closes the shutter. */
  public void setPaused(boolean on) {
    paused = on;
    publish();
  }

  /** Stops the drives, and drops all that was asked for. */
  public void stop() {
    thread.stop();
  }

  public boolean isOpen() {
    return !thread.isClosed();
  }

  /** Waits until the devices are free and dark, and leaves them to some work meanwhile. */
  public <T> T lend(Progress progress, Supplier<T> work) {
    return thread.lend(
        progress,
        () -> {
          publish();
          return work.get();
        });
  }

  /** For one to whom the devices are lent, and who is about to unload them. */
  public void abandon() {
    close();
    rig.close();
  }

  /** Returns at once. A command that has the devices is left to finish. */
  @Override
  public void close() {
    thread.close();
  }

  private void ask(Runnable asking) {
    if (thread.isLent()) {
      listener.say("Another command has the microscope.");
    } else {
      asking.run();
    }
  }

  /** In its turn, since a move may be waiting before it. */
  private void mark(Supplier<Marks> next) {
    ask(
        () ->
            requests.add(
                () -> {
                  marks = next.get();
                  publish();
                }));
  }

  /** Asks for work after which the field looks different, and tells its outcome. */
  private void change(String meanwhile, Supplier<String> work) {
    ask(
        () ->
            requests.add(
                () -> {
                  listener.say(meanwhile);
                  restart();
                  try {
                    listener.say(work.get());
                  } finally {
                    exposureMs = rig.exposureMs();
                  }
                  locate();
                }));
  }

  private void routine() {
    if (paused) {
      rig.rest();
      LockSupport.parkNanos(IDLE_NS);
    } else {
      look();
    }
  }

  /** Whoever had the devices may have changed anything. */
  private void takeUp() {
    exposureMs = rig.exposureMs();
    locate();
  }

  private void end() {
    maps.close();
    tints.close();
    settings.model().ifPresent(Model::close);
    listener.closed();
  }

  private void move(Position by) {
    restart();
    thread.whileWaiting(() -> rig.frameInPassing(band).ifPresent(this::show));
    boolean whole = rig.drives().moveBy(by.xUm(), by.yUm(), by.zUm());
    listener.say(whole ? "" : "The drive is at its limit.");
    locate();
  }

  private void look() {
    long start = System.nanoTime();
    if (start - locatedAtNs > POSITION_NS) {
      locate();
    }
    thread.setGivesWay(exposureMs > LONG_EXPOSURE_MS);
    if (cycle.isPresent()) {
      cycle.get().advance(band, exposureMs, shown(), mapWidthPx).ifPresent(this::show);
    } else {
      show(rig.liveFrame(band));
      LockSupport.parkNanos(
          start + (long) (1e9 / settings.mostFramesPerSecond()) - System.nanoTime());
    }
    if (tinting && tint.isPresent() && tint.get().isDue()) {
      thread.setGivesWay(true);
      thread.attempt(tint.get()::take, this::giveUpTint);
    }
  }

  /** Also notices a hand on the joystick or the focus knob. */
  private void locate() {
    Position now = rig.drives().position();
    position = now;
    if (Math.hypot(now.xUm() - restedAt.xUm(), now.yUm() - restedAt.yUm()) > JITTER_UM
        || Math.abs(now.zUm() - restedAt.zUm()) > JITTER_UM) {
      restedAt = now;
      restart();
    }
    locatedAtNs = System.nanoTime();
    publish();
  }

  private void restart() {
    cycle.ifPresent(MuellerCycle::restart);
    tint.ifPresent(LiveTint::restart);
    publish();
  }

  private void show(short[] frame) {
    camera = rig.camera();
    picture = LivePicture.of(frame, camera, shown());
    publish();
  }

  private Region shown() {
    int width = Resize.length(camera.width(), zoomed ? ZOOM : 1);
    int height = Resize.length(camera.height(), zoomed ? ZOOM : 1);
    return new Region((camera.width() - width) / 2, (camera.height() - height) / 2, width, height);
  }

  private void publish() {
    listener.changed();
  }

  /** A fault would only come again with the next frame. */
  private void pauseOn(Throwable failure) {
    paused = true;
    listener.failed(failure);
  }

  private void giveUpTint(Throwable failure) {
    tinting = false;
    listener.failed(failure);
  }
}
