package org.spectralmargins.commands.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Outline;
import org.spectralmargins.io.Table;
import org.spectralmargins.report.Chart;
import org.spectralmargins.report.Figure;

/** Something for Fiji to show in a window. */
public sealed interface View {
  /**
   * A cube as a virtual stack, or a colour picture.
   *
   * @param file where it is stored, if anywhere
   */
  record Image(Cube cube, Optional<Path> file) implements View {
    public Image(Cube cube) {
      this(cube, Optional.empty());
    }
  }

  /** A picture with an overlay. Its outlines may go to the ROI Manager too. */
  record Annotated(Figure figure, boolean toRoiManager) implements View {}

  /**
   * A stack with an overlay on each slice, as opaque as that channel of {@code tint}, from 0 to 1.
   */
  record Tinted(Cube stack, Cube tint) implements View {}

  /**
   * Labels for the user to edit: in the ROI Manager or, headless, in the active image's overlay.
   */
  record Editable(List<Outline> labels) implements View {}

  record Curves(Chart chart) implements View {}

  /** A table beside the summary. */
  record Sheet(String title, Table table) implements View {}
}
