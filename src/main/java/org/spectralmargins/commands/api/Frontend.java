package org.spectralmargins.commands.api;

import ij.ImagePlus;
import ij.gui.Roi;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.spectralmargins.batch.Runner;
import org.spectralmargins.image.Progress;

/** What the place where a command runs can offer it. */
@FunctionalInterface
public interface Frontend {
  Frontend SILENT = () -> Progress.NONE;

  Progress progress();

  default Runner batchRunner() {
    return Runner.LOCAL;
  }

  /** Whether results are seen without being saved. */
  default boolean showsResults() {
    return false;
  }

  /** Whether a microscope stays connected for the next command. */
  default boolean keepsMicroscope() {
    return false;
  }

  /** Whether there is a screen, and a user at it. */
  default boolean opensWindows() {
    return false;
  }

  default Optional<ImagePlus> activeImage() {
    return Optional.empty();
  }

  default Optional<ImagePlus> imageTitled(String title) {
    return Optional.empty();
  }

  /** Those in the ROI Manager. */
  default List<Roi> collectedRois() {
    return List.of();
  }

  /** Asks a user who is at a dialog, and cancels the command unless they agree. */
  default void confirm(String question) {}

  /** Shows a view while the command runs, in place of an earlier one with the same title. */
  default void showLive(View view) {}

  /** Offers a new file as the next value of a key in another command's dialog. */
  default void suggest(Class<? extends MarginsCommand> command, String key, Path file) {}
}
