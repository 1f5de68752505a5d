package org.spectralmargins.margin;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Outline;
import org.spectralmargins.io.labels.Extent;

/**
 * Which edges count, and how near is close.
 *
 * @param drawn named lines and areas, each for the stretch of the tissue's edge that it runs along
 *     or covers. If there are none, all of that edge counts.
 * @param close in the unit of the measurements; null for 1 mm
 */
public record EdgeRules(List<Outline> drawn, @Nullable Double close) {
  public static final EdgeRules DEFAULT = new EdgeRules(List.of(), null);

  /** What stands for a millimetre where the pixel size is unknown. */
  private static final double USUAL_CLOSE_PX = 1000;

  public double closePx(Extent extent) {
    if (close != null) {
      return close / extent.pixelLength();
    }
    return Double.isNaN(extent.pixelSizeUm()) ? USUAL_CLOSE_PX : 1 / extent.pixelLength();
  }
}
