package org.spectralmargins.microscope.simulator;

import com.google.gson.annotations.SerializedName;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.io.JsonFormat;
import org.spectralmargins.microscope.Travel;

/**
 * The settings of the simulator.
 *
 * @param fieldPx the side of the camera's field
 * @param backlashUm the slack in each drive
 * @param focusUm the height of focus at the slide's centre
 * @param tiltUmPerMm how the slide slopes
 * @param unevenUm the height of the waves in the section
 * @param paced whether exposures take their real time
 * @param slideShiftUm how far the slide has slipped in its holder
 * @param lamp the lamp's brightness, normally 1
 * @param fieldHeightPx of an oblong camera
 * @param pixelSizeUm if not the usual one
 * @param fragments how many small pieces of tissue lie round the section
 * @param ceiling the count at which the camera tops out without saying so
 * @param tuningMs how long a filter or a liquid crystal keeps its last state without saying so
 */
public record Simulation(
    int fieldPx,
    double rotationDeg,
    boolean mirrored,
    double backlashUm,
    double focusUm,
    double tiltUmPerMm,
    double unevenUm,
    double moveMs,
    double settleMs,
    boolean paced,
    double slideShiftUm,
    double lamp,
    @Nullable Fault fault,
    @Nullable Integer fieldHeightPx,
    @Nullable Double pixelSizeUm,
    @Nullable Integer fragments,
    @Nullable Integer ceiling,
    @Nullable Double tuningMs) {
  public static final Simulation DEFAULT =
      new Simulation(
          256, 0, false, 2, 5, 4, 1.5, 40, 1, true, 0, 1, null, null, null, null, null, null);

  /** Beside the specimen there is glass or, for the polarimeter, a mirror. */
  static final Travel.Place BLANK = new Travel.Place(-4000, 0);

  /** A failure of the stage's move or the camera's exposure with this number, from 1. */
  public record Fault(Kind kind, int at) {
    /** What goes wrong. */
    public enum Kind {
      /** The stage never comes to rest. */
      @SerializedName("stall")
      STALL,
      /** The stage stops halfway and says nothing. */
      @SerializedName("slip")
      SLIP,
      /** The camera reports an error. */
      @SerializedName("camera")
      CAMERA
    }

    public Fault {
      JsonFormat.require(kind != null, "a fault's kind is stall, slip or camera");
    }
  }

  public Simulation {
    JsonFormat.require(fieldPx >= 32 && fieldPx <= 2048, "\"field_px\" is not from 32 to 2048");
    JsonFormat.require(backlashUm >= 0 && lamp >= 0, "the simulator's backlash or lamp is below 0");
    JsonFormat.require(
        fieldHeightPx == null || (fieldHeightPx >= 32 && fieldHeightPx <= 2048),
        "\"field_height_px\" is not from 32 to 2048");
    JsonFormat.require(
        pixelSizeUm == null || (pixelSizeUm >= 0.1 && pixelSizeUm <= 10),
        "\"pixel_size_um\" is not from 0.1 to 10");
    JsonFormat.require(
        fragments == null || (fragments >= 0 && fragments <= 12),
        "\"fragments\" is not from 0 to 12");
    JsonFormat.require(ceiling == null || ceiling > 0, "the simulator's ceiling is not above 0");
  }

  public Simulation turned(double degrees, boolean isMirrored) {
    return new Simulation(
        fieldPx,
        degrees,
        isMirrored,
        backlashUm,
        focusUm,
        tiltUmPerMm,
        unevenUm,
        moveMs,
        settleMs,
        paced,
        slideShiftUm,
        lamp,
        fault,
        fieldHeightPx,
        pixelSizeUm,
        fragments,
        ceiling,
        tuningMs);
  }

  /** Limits that take in the whole slide. */
  public Travel travel() {
    Travel.Limits stage = new Travel.Limits(-25_000, 25_000);
    return new Travel(stage, stage, new Travel.Limits(-200, 200), BLANK, backlashUm, 5);
  }

  /** The true height of focus at a stage position. */
  public double focusUmAt(double xUm, double yUm) {
    return focusUm
        + tiltUmPerMm * (0.8 * xUm + 0.6 * yUm) / 1000
        + unevenUm * StrictMath.sin(xUm / 400) * StrictMath.cos(yUm / 550);
  }

  boolean fails(Fault.Kind kind, int count) {
    return fault != null && fault.kind() == kind && fault.at() == count;
  }
}
