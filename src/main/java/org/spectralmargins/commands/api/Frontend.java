package org.spectralmargins.commands.api;

import ij.gui.Roi;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.spectralmargins.batch.Runner;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.labels.Labels;

/** What the place where a command runs can offer it. */
@FunctionalInterface
public interface Frontend {
  Frontend SILENT = () -> Progress.NONE;

  /** An image that is open, and the file behind it if there is one. */
  record OpenImage(Cube cube, Optional<Path> file) {}

  Progress progress();

  default Runner batchRunner() {
    return Runner.LOCAL;
  }

  /** Whether results are seen without being saved. */
  default boolean showsResults() {
    return false;
  }

  default Optional<OpenImage> activeImage() {
    return Optional.empty();
  }

  default Optional<OpenImage> imageTitled(String title) {
    return Optional.empty();
  }

  /** The named ROIs that the user has drawn, or else the current selection. */
  default Optional<Labels> drawnLabels() {
    return Optional.empty();
  }

  /** The outline of a margin as it now stands, whether we drew it or the user did. */
  default Optional<Labels> drawnMargin() {
    return Optional.empty();
  }

  /** The active image's selection, unless it is one of our results. */
  default Optional<Labels> selectedArea() {
    return Optional.empty();
  }

  /** Asks a user who is at a dialog, and cancels the command unless they agree. */
  default void confirm(String question) {}

  /** Every ROI that the user has collected, lines too. */
  default List<Roi> drawnRois() {
    return List.of();
  }

  /** The bounds of the active image's selection, in the pixels of its full resolution. */
  default Optional<Region> selection() {
    return Optional.empty();
  }

  /** The outlines in the active image's overlay, in the same pixels. */
  default List<Outline> overlay() {
    return List.of();
  }

  /** Shows a view while the command runs, in place of an earlier one with the same title. */
  default void showLive(View view) {}

  /** Offers a new file as the next value of a key in another command's dialog. */
  default void suggest(Class<? extends MarginsCommand> command, String key, Path file) {}
}
