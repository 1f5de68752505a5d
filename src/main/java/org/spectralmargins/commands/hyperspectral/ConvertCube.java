package org.spectralmargins.commands.hyperspectral;

import java.io.File;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;
import org.spectralmargins.commands.api.Help;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.ReadingCommand;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.envi.EnviMetadata;
import org.spectralmargins.io.ome.OmeTiff;
import org.spectralmargins.spectral.BandAxis;

@Plugin(
    type = Command.class,
    visible = false,
    name = "convert",
    label = "Convert Cube...",
    description =
        "Saves a cube in another format. It keeps the stored values, their type and the metadata.")
public final class ConvertCube extends ReadingCommand {
  @Parameter(label = "Cube", description = Help.INPUT, required = false, persist = false)
  private @Nullable ImageSource input;

  @Parameter(
      label = "From (nm)",
      description = "The shortest wavelength to keep.",
      required = false,
      persist = false,
      min = "0")
  private @Nullable Double minNm;

  @Parameter(
      label = "To (nm)",
      description = "The longest wavelength to keep.",
      required = false,
      persist = false,
      min = "0")
  private @Nullable Double maxNm;

  @Parameter(
      label = "Pixel size (\u00b5m)",
      description = "The side of a pixel in micrometres, for a file that does not state it.",
      required = false,
      persist = false,
      min = "0.000001")
  private @Nullable Double pixelSizeUm;

  @Parameter(
      label = "Save as",
      description =
          "The new file: .hdr for ENVI, .tif for an ImageJ stack, .ome.tif for a tiled pyramid, or"
              + " .png.",
      style = FileWidget.SAVE_STYLE,
      persist = false)
  private File output;

  @Override
  public Results execute(Session session) {
    Cube whole = session.image(input);
    boolean isPng = FileNames.extension(output.toPath()).equals("png");
    Cube cube = inRange(session.picture().filter(picture -> isPng).orElse(whole));
    if (pixelSizeUm != null) {
      cube = cube.withMetadata(cube.metadata().withPixelSizeUm(pixelSizeUm));
    }
    session.save(cube, output);
    // OME-TIFF keeps everything, and reading it back would need Bio-Formats.
    Metadata saved =
        OmeTiff.isNamed(output.toPath())
            ? cube.metadata().withName(output.getName())
            : CubeFiles.open(output.toPath()).metadata();
    return Results.of(OpenCube.describe(cube.width(), cube.height(), saved), List.of());
  }

  private Cube inRange(Cube cube) {
    if (minNm == null && maxNm == null) {
      return cube;
    }
    double from = Objects.requireNonNullElse(minNm, 0.0);
    double to = Objects.requireNonNullElse(maxNm, Double.MAX_VALUE);
    double[] nm = cube.metadata().wavelengthsNm();
    int[] bands = IntStream.range(0, nm.length).filter(b -> nm[b] >= from && nm[b] <= to).toArray();
    if (bands.length == 0) {
      String has = cube.metadata().hasWavelengths() ? BandAxis.describe(nm) : "no wavelengths";
      throw new BadInputException(
          "%s has %s, so no band lies in the range.".formatted(cube.name(), has));
    }
    return EnviMetadata.selectBands(cube, bands);
  }
}
