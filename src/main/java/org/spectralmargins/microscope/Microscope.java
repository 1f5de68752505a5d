package org.spectralmargins.microscope;

import java.util.Optional;
import org.spectralmargins.io.scan.Camera;

/**
 * The devices of one microscope. Moves and switches return at once, and nothing here checks limits
 * or waits: that is the job of {@link Rig}. A device's fault is a {@link WorkFailedException}.
 *
 * <p>One thread drives it, but another may call {@link #stop} and close the shutter.
 */
public interface Microscope extends AutoCloseable {
  /** What a microscope may have beside its camera. */
  enum Part {
    STAGE("XY stage"),
    FOCUS("focus drive"),
    SHUTTER("shutter"),
    /** Picks one band. Without it, each exposure delivers them all. */
    BANDS("wavelength selector"),
    GENERATOR("polarisation generator"),
    ANALYZER("polarisation analyser"),
    /** Nothing, polarisers at 0 and 90 degrees, and a wave plate. */
    STANDARDS("wheel of calibration standards");

    private final String label;

    Part(String label) {
      this.label = label;
    }

    @Override
    public String toString() {
      return label;
    }
  }

  Camera camera();

  boolean has(Part part);

  /** Where the drives say that they are; 0 for one that is absent. */
  Position position();

  void moveStage(double xUm, double yUm);

  void moveFocus(double zUm);

  /** Switches the bands, the generator, the analyser or the standards. States count from 0. */
  void select(Part selector, int state);

  void setShutterOpen(boolean open);

  boolean isShutterOpen();

  /** Whether continuous hardware focus is on, and moves Z by itself. */
  default boolean holdsFocus() {
    return false;
  }

  default void setHoldsFocus(boolean on) {}

  /** Whether anything is still moving or settling. */
  boolean isBusy();

  /** Halts the drives and the camera. */
  void stop();

  double exposureMs();

  void setExposureMs(double milliseconds);

  /** Starts an exposure, which gives one frame or else one for every band. */
  void expose();

  /** Whether the next frame has had all its light. */
  boolean hasFrame();

  /** Reads out the next frame: unsigned, row by row, and the caller's to keep. */
  short[] nextFrame();

  /** Lets the camera run freely, if it can. It must be stopped before the next exposure. */
  default boolean startStream() {
    return false;
  }

  /** The last frame since the one before, if there is one. Of a colour camera, the given band. */
  default Optional<short[]> newestFrame(int band) {
    return Optional.empty();
  }

  default void stopStream() {}

  @Override
  void close();
}
