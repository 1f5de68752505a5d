package org.spectralmargins.microscope;

import java.util.function.DoubleFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.microscope.Microscope.Part;

/** The stage and the focus drive, kept within their limits and cleared of backlash. */
public final class Drives {
  /** A drive that ends farther than this from its target has stalled or met an end switch. */
  private static final double STAGE_TOLERANCE_UM = 10;

  private static final double FOCUS_TOLERANCE_UM = 2;

  private final Microscope microscope;
  private final Travel travel;
  private final Watch watch;

  /** The last targets. At first there are none, and nobody knows on which side the slack is. */
  private Travel.@Nullable Place stage;

  private double focusUm = Double.NaN;

  /** The leg that the stage is on, if it has yet to be waited for. */
  private Travel.@Nullable Place leg;

  private volatile boolean tookFocusOver;

  Drives(Microscope microscope, Travel travel, Watch watch) {
    this.microscope = microscope;
    this.travel = travel;
    this.watch = watch;
  }

  public Travel travel() {
    return travel;
  }

  public Position position() {
    settle();
    Position at = microscope.position();
    // A hand on the joystick or the knob undoes what is known of the last move.
    if (stage != null
        && Math.hypot(at.xUm() - stage.xUm(), at.yUm() - stage.yUm()) > STAGE_TOLERANCE_UM) {
      stage = null;
    }
    if (Math.abs(at.zUm() - focusUm) > FOCUS_TOLERANCE_UM) {
      focusUm = Double.NaN;
    }
    return at;
  }

  /**
   * Moves by a distance, or as far as the limits allow, and returns whether that was the whole way.
   * A drive that stands beyond its limits is refused, since it would leap back to them.
   */
  public boolean moveBy(double xUm, double yUm, double zUm) {
    Position from = position();
    Position wanted = new Position(from.xUm() + xUm, from.yUm() + yUm, from.zUm() + zUm).rounded();
    boolean whole = true;
    if (xUm != 0 || yUm != 0) {
      Rig.require(microscope, Part.STAGE);
      double x =
          around(travel::allowX, from.xUm(), stage == null ? Double.NaN : stage.xUm())
              .clamp(wanted.xUm());
      double y =
          around(travel::allowY, from.yUm(), stage == null ? Double.NaN : stage.yUm())
              .clamp(wanted.yUm());
      startStage(x, y);
      whole = x == wanted.xUm() && y == wanted.yUm();
    }
    if (zUm != 0) {
      double z = around(this::checkFocus, from.zUm(), focusUm).clamp(wanted.zUm());
      moveFocus(z);
      whole &= z == wanted.zUm();
    }
    settle();
    return whole;
  }

  /** A drive that was sent to a limit may rest a hair beyond it, so its target counts. */
  private static Travel.Limits around(
      DoubleFunction<Travel.Limits> allow, double atUm, double targetUm) {
    return allow.apply(Double.isNaN(targetUm) ? atUm : targetUm);
  }

  /** Refuses a place to which the stage may not go. */
  public void checkStage(double xUm, double yUm) {
    Rig.require(microscope, Part.STAGE);
    travel.allowX(xUm);
    travel.allowY(yUm);
  }

  /** Refuses a height to which the focus drive may not go, and returns its limits. */
  public Travel.Limits checkFocus(double zUm) {
    Rig.require(microscope, Part.FOCUS);
    return travel.allowZ(zUm);
  }

  /** Sets the stage going. Whatever needs it at rest waits for it. */
  public void startStage(double xUm, double yUm) {
    checkStage(xUm, yUm);
    Travel.Place target = new Travel.Place(xUm, yUm);
    if (!target.equals(stage)) {
      takeFocusOver();
      settle();
      leg =
          new Travel.Place(
              runUp(stage == null ? Double.NaN : stage.xUm(), xUm, travel.allowX(xUm)),
              runUp(stage == null ? Double.NaN : stage.yUm(), yUm, travel.allowY(yUm)));
      stage = target;
      microscope.moveStage(leg.xUm(), leg.yUm());
    }
  }

  /** Does work at a place and comes back; without a place, does it where the stage stands. */
  public <T> T visit(Travel.@Nullable Place place, Supplier<T> work) {
    if (place == null) {
      return work.get();
    }
    Position start = position();
    checkStage(start.xUm(), start.yUm());
    startStage(place.xUm(), place.yUm());
    T result = work.get();
    startStage(start.xUm(), start.yUm());
    return result;
  }

  public void moveFocus(double zUm) {
    double runUp = runUp(focusUm, zUm, checkFocus(zUm));
    takeFocusOver();
    for (double next : new double[] {runUp, zUm}) {
      settle();
      if (next != focusUm) {
        microscope.moveFocus(next);
        focusUm = next;
      }
    }
    awaitRest();
    requireArrival(Part.FOCUS, microscope.position().zUm() - zUm, FOCUS_TOLERANCE_UM);
  }

  /** Waits until every device is at rest, and the stage is where it was sent. */
  public void settle() {
    awaitRest();
    if (leg != null && stage != null) {
      if (!leg.equals(stage)) {
        microscope.moveStage(stage.xUm(), stage.yUm());
        awaitRest();
      }
      leg = null;
      Position at = microscope.position();
      requireArrival(
          Part.STAGE,
          Math.hypot(at.xUm() - stage.xUm(), at.yUm() - stage.yUm()),
          STAGE_TOLERANCE_UM);
    }
  }

  /** For drives that were stopped, or that somebody else is about to move. */
  void forget() {
    stage = null;
    leg = null;
    focusUm = Double.NaN;
  }

  /** Turns continuous focus on again, if a move turned it off. */
  void handFocusBack() {
    if (tookFocusOver) {
      tookFocusOver = false;
      microscope.setHoldsFocus(true);
    }
  }

  /** Continuous focus fights a move of Z, and follows a moving slide past any limit. */
  private void takeFocusOver() {
    if (microscope.holdsFocus()) {
      tookFocusOver = true;
      microscope.setHoldsFocus(false);
    }
  }

  /** Where to go first, so that the target is reached from below. */
  private double runUp(double fromUm, double toUm, Travel.Limits limits) {
    return toUm >= fromUm ? toUm : limits.clamp(toUm - travel.backlashUm());
  }

  private void awaitRest() {
    watch.await(() -> !microscope.isBusy(), 0, "The microscope did not come to rest");
    watch.check();
  }

  private static void requireArrival(Part drive, double missUm, double toleranceUm) {
    if (!(Math.abs(missUm) <= toleranceUm)) {
      throw new WorkFailedException(
          "The %s stopped %s um from its target."
              .formatted(drive, Numbers.format(Math.abs(missUm), 4)));
    }
  }
}
