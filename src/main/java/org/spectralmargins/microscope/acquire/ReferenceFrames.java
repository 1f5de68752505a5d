package org.spectralmargins.microscope.acquire;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.CellMeans;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.SparseSample;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.io.scan.Camera;
import org.spectralmargins.microscope.Habits;
import org.spectralmargins.microscope.Microscope;
import org.spectralmargins.microscope.Rig;

/** Takes the white and dark references, and refuses those that would spoil a calibration. */
public record ReferenceFrames(Rig rig, Camera camera, int[] bands, int repeats) {
  public static final int DEFAULT_REPEATS = 4;

  /** On glass, each of these cells across is within a few percent of the mean of its neighbours. */
  private static final int CELLS_ACROSS = 24;

  private static final double MOST_ROUGHNESS = 0.04;
  private static final double MOST_ROUGH_SHARE = 0.03;
  private static final double MOST_SATURATED_SHARE = 1e-3;
  private static final double MOST_DARK_SHARE = 0.8;

  /** The property in which a white states the wait that its selector needs beyond the profile's. */
  private static final String SETTLE_KEY = "extra settle ms";

  /**
   * Blank glass where the stage stands. Without a given exposure, it sets a fitting one. It also
   * finds the camera's ceiling and the selector's settling time, and states both.
   */
  public Cube white(@Nullable Double exposureMs) {
    Ceiling.measure(rig, bands[camera.focusBand()]);
    Cube white = checkedWhite(exposureMs);
    if (new Settling(rig, Microscope.Part.BANDS, 0).measure(bands)) {
      white = checkedWhite(exposureMs);
    }
    double settleMs = rig.habits().settleMs(Microscope.Part.BANDS);
    return settleMs > 0
        ? white.withMetadata(white.metadata().withProperty(SETTLE_KEY, Numbers.format(settleMs)))
        : white;
  }

  /** Has a rig heed what was found out when a white was taken, perhaps on another day. */
  public static void recall(Metadata white, Rig rig) {
    double ceiling = white.encoding().saturation();
    if (ceiling >= Habits.LEAST_CEILING && ceiling < rig.camera().saturation()) {
      rig.habits().setCeiling((int) ceiling);
    }
    String stated = white.properties().getOrDefault(SETTLE_KEY, "");
    if (stated.matches("\\d{1,5}")) {
      Microscope.Part bands = Microscope.Part.BANDS;
      rig.habits()
          .setSettleMs(bands, Math.max(rig.habits().settleMs(bands), Integer.parseInt(stated)));
    }
  }

  private Cube checkedWhite(@Nullable Double exposureMs) {
    if (exposureMs == null) {
      Exposures.adjust(rig, bands);
    } else {
      rig.setExposureMs(exposureMs);
    }
    Cube white = take("white");
    if (Exposures.saturated(white) > MOST_SATURATED_SHARE * white.bounds().area()) {
      throw new WorkFailedException(
          "Blank glass saturates the camera at %s ms; give a shorter \"exposure\", or none."
              .formatted(Numbers.format(rig.exposureMs())));
    }
    if (isRough(white.select(camera.focusBand()))) {
      throw new WorkFailedException(
          "The field of the white reference is not blank glass; move off the tissue.");
    }
    return white;
  }

  /** With the shutter closed, if there is one. */
  public Cube dark() {
    return rig.inDark(() -> take("dark"));
  }

  /** Refuses a dark reference that the light reached, as through a shutter that is stuck. */
  public static void requireDarker(Cube dark, Cube white) {
    int[] bands = white.metadata().usableChannels();
    if (!(brightest(dark, bands) < MOST_DARK_SHARE * brightest(white, bands))) {
      throw new WorkFailedException(
          "The dark reference is nearly as bright as the white one; check the shutter and the"
              + " lamp.");
    }
  }

  private static double brightest(Cube cube, int[] bands) {
    SparseSample sample = new SparseSample(cube, 16);
    return Arrays.stream(bands).mapToDouble(band -> sample.quantile(band, 0.5)).max().orElseThrow();
  }

  private Cube take(String name) {
    return Exposures.cube(
        rig,
        camera.metadata(name),
        Exposures.take(rig, bands, repeats, "Taking the " + name + " reference"));
  }

  private static boolean isRough(Cube band) {
    int side = Math.max(4, band.width() / CELLS_ACROSS);
    Cube means = CellMeans.of(band, side);
    int columns = means.width();
    float[] cells = means.read(means.bounds())[0];
    long rough =
        IntStream.range(0, cells.length)
            .filter(i -> i % columns > 0 && i % columns < columns - 1)
            .filter(
                i ->
                    Math.abs(cells[i] - (cells[i - 1] + cells[i + 1]) / 2)
                        > MOST_ROUGHNESS * cells[i])
            .count();
    return rough > MOST_ROUGH_SHARE * cells.length;
  }
}
