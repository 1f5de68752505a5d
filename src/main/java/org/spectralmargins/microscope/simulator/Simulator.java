package org.spectralmargins.microscope.simulator;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.io.scan.Camera;
import org.spectralmargins.microscope.Microscope;
import org.spectralmargins.microscope.Position;
import org.spectralmargins.microscope.simulator.Simulation.Fault;

/** Simulated devices, with backlash, delays and faults on demand. */
public final class Simulator implements Microscope {
  private static final double STANDARD_EXPOSURE_MS = 10;

  private final Simulation settings;
  private final Specimen specimen;
  private final Map<Part, Integer> states = new EnumMap<>(Part.class);

  private final Map<Part, Tuning> tunings = new EnumMap<>(Part.class);

  /** Where the motors are. The specimen lags behind them after a move downwards. */
  private Position motors = new Position(0, 0, 0);

  private Position actual = motors;
  private double exposureMs = STANDARD_EXPOSURE_MS;
  private boolean shutterOpen;
  private long restsAtNs = System.nanoTime();
  private long exposedAtNs;

  private boolean stalled;
  private int moves;
  private int exposures;
  private int take;
  private short @Nullable [] frame;

  /** A selector that keeps its former state for a while, without being busy. */
  private record Tuning(int former, long endsAtNs) {}

  public Simulator(Simulation settings, Specimen specimen) {
    this.settings = settings;
    this.specimen = specimen;
  }

  @Override
  public Camera camera() {
    return specimen.camera();
  }

  @Override
  public boolean has(Part part) {
    return switch (part) {
      case STAGE, FOCUS, SHUTTER, BANDS -> true;
      case GENERATOR, ANALYZER, STANDARDS -> specimen.isPolarimetric();
    };
  }

  @Override
  public synchronized Position position() {
    return motors;
  }

  @Override
  public synchronized void moveStage(double xUm, double yUm) {
    stalled = settings.fails(Fault.Kind.STALL, ++moves);
    drive(
        settings.fails(Fault.Kind.SLIP, moves)
            ? new Position((motors.xUm() + xUm) / 2, (motors.yUm() + yUm) / 2, motors.zUm())
            : new Position(xUm, yUm, motors.zUm()),
        settings.moveMs());
  }

  @Override
  public synchronized void moveFocus(double zUm) {
    drive(new Position(motors.xUm(), motors.yUm(), zUm), settings.settleMs());
  }

  @Override
  public synchronized void select(Part selector, int state) {
    if (selector != Part.STANDARDS && settings.tuningMs() != null) {
      tunings.put(
          selector,
          new Tuning(
              inTheBeam().getOrDefault(selector, 0),
              System.nanoTime() + (long) (settings.tuningMs() * 1e6)));
    }
    states.put(selector, state);
    change(settings.settleMs());
  }

  @Override
  public synchronized void setShutterOpen(boolean open) {
    shutterOpen = open;
    change(0);
  }

  @Override
  public synchronized boolean isShutterOpen() {
    return shutterOpen;
  }

  @Override
  public synchronized boolean isBusy() {
    return stalled || System.nanoTime() - restsAtNs < 0;
  }

  @Override
  public synchronized void stop() {
    stalled = false;
    restsAtNs = System.nanoTime();
    frame = null;
  }

  @Override
  public synchronized double exposureMs() {
    return exposureMs;
  }

  @Override
  public synchronized void setExposureMs(double milliseconds) {
    exposureMs = milliseconds;
    change(0);
  }

  @Override
  public synchronized void expose() {
    if (isBusy()) {
      throw new IllegalStateException("An exposure began in motion");
    }
    if (settings.fails(Fault.Kind.CAMERA, ++exposures)) {
      throw new WorkFailedException("The simulated camera failed, as its profile asks.");
    }
    exposedAtNs = System.nanoTime() + (settings.paced() ? (long) (exposureMs * 1e6) : 0);
    double light = shutterOpen ? settings.lamp() * exposureMs / STANDARD_EXPOSURE_MS : 0;

    float[] counts = specimen.counts(new Specimen.Shot(actual, inTheBeam(), light, take++));
    int saturation =
        Math.min(
            camera().saturation(),
            Objects.requireNonNullElse(settings.ceiling(), Integer.MAX_VALUE));
    frame = new short[counts.length];
    for (int i = 0; i < counts.length; i++) {
      frame[i] = (short) Math.max(0, Math.min(saturation, (int) (counts[i] + 0.5f)));
    }
  }

  @Override
  public synchronized boolean hasFrame() {
    return frame != null && System.nanoTime() - exposedAtNs >= 0;
  }

  @Override
  public synchronized short[] nextFrame() {
    short[] ready = frame;
    if (ready == null) {
      throw new WorkFailedException("The simulated camera has no frame.");
    }
    frame = null;
    return ready;
  }

  @Override
  public void close() {
    setShutterOpen(false);
  }

  private Map<Part, Integer> inTheBeam() {
    tunings.values().removeIf(tuning -> System.nanoTime() - tuning.endsAtNs() >= 0);
    Map<Part, Integer> seen = new EnumMap<>(states);
    tunings.forEach((selector, tuning) -> seen.put(selector, tuning.former()));
    return seen;
  }

  private void drive(Position target, double milliseconds) {
    motors = target;
    actual =
        new Position(
            dragged(actual.xUm(), target.xUm()),
            dragged(actual.yUm(), target.yUm()),
            dragged(actual.zUm(), target.zUm()));
    change(milliseconds);
  }

  private double dragged(double specimenUm, double motorUm) {
    double ahead = Math.min(settings.backlashUm(), specimenUm - motorUm);
    // Rounding must not leave a trace of the way that the drive came.
    return ahead < 1e-9 ? motorUm : motorUm + ahead;
  }

  private void change(double milliseconds) {
    long now = System.nanoTime();
    restsAtNs = now + Math.max(restsAtNs - now, (long) (milliseconds * 1e6));
    take = 0;
  }
}
