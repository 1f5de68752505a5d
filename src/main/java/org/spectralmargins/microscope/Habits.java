package org.spectralmargins.microscope;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.io.scan.Camera;
import org.spectralmargins.microscope.Microscope.Part;
import org.spectralmargins.microscope.micromanager.Hardware;

/**
 * What has been found out about a microscope, beyond what its devices and its profile say. It lasts
 * as long as the connection, and belongs to whoever has the devices.
 */
public final class Habits {
  /** No camera tops out lower. A black frame may well be of one count throughout. */
  public static final int LEAST_CEILING = 200;

  private static final int MOST_SAMPLES = 1 << 18;

  private final Map<Part, Double> settleMs = new EnumMap<>(Part.class);
  private @Nullable Integer ceiling;
  private boolean isCeilingSure;
  private Hardware.@Nullable Geometry optics;

  /** The camera as it really is. */
  public Camera correct(Camera stated) {
    Camera camera = ceiling == null ? stated : stated.toppingOutAt(ceiling);
    return optics == null
        ? camera
        : camera.lying(optics.pixelSizeUm(), optics.rotationDeg(), optics.mirrored());
  }

  /** Whether the camera's ceiling was measured, or the profile states it. */
  public boolean knowsCeiling(Camera stated) {
    return isCeilingSure || stated.ceiling() != null;
  }

  public void setCeiling(int count) {
    ceiling = count;
    isCeilingSure = true;
  }

  /** Until the ceiling is known, takes it from any frame that is clipped. */
  void notice(short[] frame, Camera stated) {
    if (!knowsCeiling(stated)) {
      // An odd stride visits every column.
      Histogram histogram = new Histogram(frame, frame.length / MOST_SAMPLES | 1);
      int top = histogram.highestBut(0);
      if (ceiling != null && top > ceiling) {
        ceiling = null;
      }
      if (ceiling == null && top >= LEAST_CEILING && histogram.isClipped()) {
        ceiling = top;
      }
    }
  }

  /** The wait after a selector has switched, on top of the profile's. */
  public double settleMs(Part selector) {
    return settleMs.getOrDefault(selector, 0.0);
  }

  public void setSettleMs(Part selector, double milliseconds) {
    settleMs.put(selector, milliseconds);
  }

  public Optional<Hardware.Geometry> optics() {
    return Optional.ofNullable(optics);
  }

  public void setOptics(Hardware.Geometry measured) {
    optics = measured;
  }
}
