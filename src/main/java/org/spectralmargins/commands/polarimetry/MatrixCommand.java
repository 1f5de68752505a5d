package org.spectralmargins.commands.polarimetry;

import org.jspecify.annotations.Nullable;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.commands.api.ReadingCommand;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.image.Blocks;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;

/** A command that reads images of matrices, with the keys that say how their files are laid out. */
public abstract class MatrixCommand extends ReadingCommand {
  static final String FORMATS = " An image in any format, one of 16 numbered files, or a table.";
  static final String ACTIVE = " In Fiji, a window's title, or empty for the active image.";
  static final String MUELLER = "The elements of each wavelength." + FORMATS + ACTIVE;

  static final String DARK =
      "The intensities with the shutter closed: one frame for each, or one for all.";

  @Parameter(
      label = "Width of .cod files",
      description = "In pixels. Needed only for a camera of an unusual size.",
      required = false,
      persist = false,
      min = "1",
      attrs = @Attr(name = Option.RARE))
  private @Nullable Integer width;

  @Override
  public final Results execute(Session session) {
    return execute(session, new MatrixInputs(session, width));
  }

  abstract Results execute(Session session, MatrixInputs inputs);

  /** The cube, computed once and held, if there is room. */
  static Cube hold(Cube cube, Progress.Task progress) {
    long bytes = Float.BYTES * cube.pixelCount() * cube.channelCount();
    if (bytes < Runtime.getRuntime().maxMemory() / 16) {
      return cube.inMemory(progress);
    }
    // Masked pixels are counted as they are read.
    Blocks.forEach(cube, progress, () -> (region, first, planes) -> {});
    return cube;
  }

  /** The cube with another level of saturation, if one is given. */
  static Cube saturatingAt(@Nullable Double level, Cube cube) {
    return level == null ? cube : cube.withSaturation(level);
  }
}
