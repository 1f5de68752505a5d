package org.spectralmargins.windows;

import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.Roi;
import ij.plugin.frame.RoiManager;
import java.awt.GraphicsEnvironment;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** What is open in ImageJ. */
public final class OpenImages {
  private OpenImages() {}

  public static List<ImagePlus> all() {
    return Arrays.stream(Objects.requireNonNullElse(WindowManager.getIDList(), new int[0]))
        .mapToObj(WindowManager::getImage)
        .filter(Objects::nonNull)
        .toList();
  }

  /** The first window of a {@link Source#slide}. */
  public static Optional<ImagePlus> ofSlide(String slide) {
    return all().stream().filter(window -> Source.slideOf(window).equals(slide)).findFirst();
  }

  /** Those in the ROI Manager. */
  public static List<Roi> collectedRois() {
    // In a batch macro, asking for the manager opens one, which fails without a display.
    RoiManager manager = GraphicsEnvironment.isHeadless() ? null : RoiManager.getInstance2();
    return manager == null ? List.of() : List.of(manager.getRoisAsArray());
  }
}
