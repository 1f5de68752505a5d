package org.spectralmargins.microscope;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.scan.Camera;
import org.spectralmargins.microscope.Microscope.Part;

/**
 * One command's use of a microscope. No frame is taken in motion, and however the command ends,
 * Ctrl-C included, the drives stop, the shutter closes, and continuous focus is as it was.
 */
public final class Rig implements AutoCloseable {
  private final Microscope microscope;
  private final Camera stated;
  private final Habits habits;
  private final Watch watch;
  private final Drives drives;
  private final Thread onExit = new Thread(this::halt);
  private final Map<Part, Integer> states = new EnumMap<>(Part.class);
  private double owedMs;
  private boolean streaming;
  private boolean wantsLight = true;
  private @Nullable Boolean shutterOpen;

  /** Receives the frames of an acquisition. */
  @FunctionalInterface
  public interface Frames {
    /** The index is the frame's place among the bands that were asked for. */
    void accept(int index, short[] frame);
  }

  /** For a microscope of which nothing has been found out yet. */
  public Rig(Microscope microscope, Travel travel, Progress progress) {
    this(microscope, travel, new Habits(), progress);
  }

  Rig(Microscope microscope, Travel travel, Habits habits, Progress progress) {
    this.microscope = microscope;
    this.stated = microscope.camera();
    this.habits = habits;
    this.watch = new Watch(progress, travel.timeoutS());
    this.drives = new Drives(microscope, travel, watch);
    Runtime.getRuntime().addShutdownHook(onExit);
  }

  public Camera camera() {
    return habits.correct(stated);
  }

  public Habits habits() {
    return habits;
  }

  public boolean knowsCeiling() {
    return habits.knowsCeiling(stated);
  }

  public Drives drives() {
    return drives;
  }

  public boolean has(Part part) {
    return microscope.has(part);
  }

  public void require(Part part) {
    require(microscope, part);
  }

  static void require(Microscope microscope, Part part) {
    if (!microscope.has(part)) {
      throw new BadInputException(
          "The microscope has no " + part + "; Connect Microscope assigns one.");
    }
  }

  public void report(String task, double fraction) {
    watch.report(task, fraction);
  }

  public double exposureMs() {
    return microscope.exposureMs();
  }

  public void setExposureMs(double milliseconds) {
    stopStream();
    microscope.setExposureMs(milliseconds);
  }

  public void select(Part selector, int state) {
    require(selector);
    if (!Objects.equals(states.put(selector, state), state)) {
      stopStream();
      microscope.select(selector, state);
      owedMs = Math.max(owedMs, habits.settleMs(selector));
    }
  }

  /** Waits until every device is at rest, and the light is steady. */
  public void settle() {
    drives.settle();
    if (owedMs > 0) {
      watch.pause(owedMs);
      owedMs = 0;
    }
  }

  /** Does work with the shutter closed. */
  public <T> T inDark(Supplier<T> work) {
    wantsLight = false;
    try {
      return work.get();
    } finally {
      wantsLight = true;
    }
  }

  public int[] allBands() {
    return IntStream.range(0, stated.bands()).toArray();
  }

  /** One band. */
  public short[] frame(int band) {
    short[][] only = new short[1][];
    capture(new int[] {band}, () -> {}, (index, frame) -> only[0] = frame);
    return only[0];
  }

  /**
   * Takes bands, in rising order.
   *
   * @param onceExposed runs when the last light is in, before that frame is read out
   */
  public void capture(int[] bands, Runnable onceExposed, Frames frames) {
    stopStream();
    boolean selects = has(Part.BANDS);
    int count = selects ? bands.length : stated.bands();
    for (int i = 0; i < count; i++) {
      if (selects) {
        select(Part.BANDS, bands[i]);
      }
      if (selects || i == 0) {
        setShutter(wantsLight);
        settle();
        microscope.expose();
      }
      watch.await(microscope::hasFrame, exposureMs(), "The camera delivered no frame");
      // After a halt the shutter is closed, and the frame may be dark.
      watch.check();
      if (i == count - 1) {
        onceExposed.run();
      }
      short[] frame = microscope.nextFrame();
      notice(frame);
      int index = selects ? i : Arrays.binarySearch(bands, i);
      if (index >= 0) {
        frames.accept(index, frame);
      }
    }
  }

  /** The next frame of a band, for the eye. The camera is left running if it can be. */
  public short[] liveFrame(int band) {
    if (has(Part.BANDS)) {
      select(Part.BANDS, band);
    }
    if (!streaming) {
      setShutter(true);
      settle();
      streaming = microscope.startStream();
    }
    if (!streaming) {
      return frame(band);
    }
    short[][] newest = new short[1][];
    watch.await(
        () -> frameInPassing(band).map(frame -> newest[0] = frame).isPresent(),
        exposureMs(),
        "The camera delivered no frame");
    return newest[0];
  }

  /** A new frame of a camera that is running, at once. It may have been taken in motion. */
  public Optional<short[]> frameInPassing(int band) {
    Optional<short[]> frame = streaming ? microscope.newestFrame(band) : Optional.empty();
    frame.ifPresent(this::notice);
    return frame;
  }

  /** Closes the shutter until the next exposure, to spare the specimen during other work. */
  public void rest() {
    stopStream();
    setShutter(false);
  }

  /** Stops all and closes the shutter. Others may then use the devices before this rig goes on. */
  public synchronized void standBy() {
    streaming = false;
    shutterOpen = null;
    states.clear();
    drives.forget();
    stopAll();
  }

  private void stopAll() {
    try {
      microscope.stop();
    } finally {
      if (has(Part.SHUTTER)) {
        microscope.setShutterOpen(false);
      }
    }
  }

  private void stopStream() {
    if (streaming) {
      streaming = false;
      microscope.stopStream();
    }
  }

  private void notice(short[] frame) {
    if (wantsLight) {
      habits.notice(frame, stated);
    }
  }

  /** Also once the program has begun to exit. */
  public boolean isClosed() {
    return watch.isHalted();
  }

  @Override
  public void close() {
    if (!watch.isHalted()) {
      try {
        halt();
      } finally {
        forgetHook();
      }
    }
  }

  private void forgetHook() {
    try {
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IllegalStateException exiting) {
      // The hook is running already, and does no harm.
    }
  }

  private synchronized void setShutter(boolean open) {
    if (has(Part.SHUTTER) && !watch.isHalted() && !Objects.equals(shutterOpen, open)) {
      microscope.setShutterOpen(open);
      shutterOpen = open;
    }
  }

  private synchronized void halt() {
    watch.halt();
    try {
      stopAll();
    } finally {
      drives.handFocusBack();
    }
  }
}
