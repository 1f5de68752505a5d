package org.spectralmargins.commands.api;

import org.jspecify.annotations.Nullable;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.spectralmargins.io.Hints;
import org.spectralmargins.io.Reading;
import org.spectralmargins.io.WavelengthList;
import org.spectralmargins.io.polarimetry.MatrixReading;

/** A command that reads images, with the keys for what their files do not say. */
public abstract class ReadingCommand extends MarginsCommand {
  @Parameter(
      label = "Wavelengths (nm)",
      description =
          "For an image that has none: a list such as \"450 550 600\", a range such as 450-700 or"
              + " 450-700:10, or a file. Of Mueller matrices there is one for each set, and it"
              + " takes the place of {nm} in file names.",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private @Nullable String wavelengths;

  @Parameter(
      label = "Filter mosaic",
      description =
          "For a snapshot camera's frame: the columns and rows of its pattern, such as 4x4. The"
              + " bands count along the rows.",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private @Nullable String mosaic;

  @Parameter(
      label = "Array layout",
      description =
          "Where the bands stand in an array. With auto, its wavelengths or its shape must tell.",
      choices = {"auto", "bands-first", "bands-last"},
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private String layout = "auto";

  @Parameter(
      label = "Element order",
      description =
          "For matrices whose names and format do not tell. With auto, stacks are read row by row,"
              + " and flat NumPy and MATLAB arrays are refused.",
      choices = {"auto", "row-major", "column-major"},
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private String order = "auto";

  @Parameter(
      label = "Already divided by m00",
      description =
          "Whether a Mueller image's other elements are divided by m00 while m00 holds the"
              + " intensity. With auto, an image that looks so is refused.",
      choices = {"auto", "true", "false"},
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private String normalized = "auto";

  @Parameter(
      label = "Frame of the matrices",
      description =
          "Mirror corrects backscatter, so that a mirror reads as the identity. With auto, our"
              + " files and calibrations tell, and any other image that looks mirrored is refused.",
      choices = {"auto", "as-measured", "mirror"},
      persist = false,
      attrs = {@Attr(name = Option.RARE), @Attr(name = Option.FORMERLY, value = "calibration")})
  private String frame = "auto";

  @Override
  Reading reading(Session session) {
    return new Reading(
        wavelengths == null ? null : WavelengthList.parse(wavelengths, session::read),
        mosaic,
        Hints.Layout.named(layout),
        MatrixReading.parse(order, normalized, frame),
        mayChooseWavelengths());
  }

  /** Whether {@code wavelengths} also picks among those that an image has. */
  protected boolean mayChooseWavelengths() {
    return false;
  }
}
