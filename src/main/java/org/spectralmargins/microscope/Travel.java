package org.spectralmargins.microscope;

import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.io.JsonFormat;

/**
 * Where the drives may go, in their own absolute coordinates, and how they get there.
 *
 * @param x with {@code y} and {@code z}, the limits. An axis without them does not move.
 * @param blank where the stage shows blank glass or, on a polarimeter, the mirror
 * @param backlashUm every move ends with at least this distance in the positive direction
 * @param timeoutS how long any one move or frame may take
 */
public record Travel(
    @Nullable Limits x,
    @Nullable Limits y,
    @Nullable Limits z,
    @Nullable Place blank,
    double backlashUm,
    double timeoutS) {
  public static final Travel NONE = new Travel(null, null, null, null, 0, 30);

  /** The ends of one axis. */
  public record Limits(double minUm, double maxUm) {
    public Limits {
      JsonFormat.require(minUm < maxUm, "A lower limit must be below its upper limit.");
    }

    public double clamp(double um) {
      return Math.max(minUm, Math.min(maxUm, um));
    }
  }

  /** A position of the stage. */
  public record Place(double xUm, double yUm) {
    /** As a key takes it. */
    public String text() {
      return Numbers.format(Position.round(xUm)) + ":" + Numbers.format(Position.round(yUm));
    }
  }

  public Travel {
    JsonFormat.require(
        backlashUm >= 0 && timeoutS > 0, "The backlash must be from 0 and the time-out above 0.");
  }

  /** The limits of X, which are refused if they are unset or the position is beyond them. */
  public Limits allowX(double um) {
    return allow("X", x, um);
  }

  public Limits allowY(double um) {
    return allow("Y", y, um);
  }

  public Limits allowZ(double um) {
    return allow("Z", z, um);
  }

  private static Limits allow(String axis, @Nullable Limits limits, double um) {
    if (limits == null) {
      throw new BadInputException(
          axis
              + " does not move until its limits are set; save them in a profile with Connect"
              + " Microscope.");
    }
    if (limits.clamp(um) != um) {
      throw new BadInputException(
          "%s = %s um is outside the limits of %s to %s um."
              .formatted(
                  axis,
                  Numbers.format(um, 7),
                  Numbers.format(limits.minUm()),
                  Numbers.format(limits.maxUm())));
    }
    return limits;
  }
}
