package org.spectralmargins.commands.hyperspectral;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.spectralmargins.commands.api.ImageSource;
import org.spectralmargins.commands.api.ReadingCommand;
import org.spectralmargins.commands.api.Results;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.commands.api.View;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.envi.EnviFile;
import org.spectralmargins.io.envi.EnviPair;

@Plugin(
    type = Command.class,
    visible = false,
    name = "info",
    label = "Open Cube...",
    description =
        "Describes a cube. Fiji also opens it as a virtual stack, with wavelengths as slice"
            + " labels.")
public final class OpenCube extends ReadingCommand {
  @Parameter(
      label = "Cube",
      description =
          "An image in any format that is read, or a folder that is one. In Fiji, empty describes"
              + " the active image.",
      required = false)
  private @Nullable ImageSource input;

  @Override
  public Results execute(Session session) {
    Optional<Path> file = Optional.ofNullable(input).flatMap(ImageSource::name).map(File::toPath);
    if (file.filter(OpenCube::isLoneHeader).isPresent()) {
      EnviFile header = EnviFile.of(file.get());
      Metadata metadata = header.metadata(FileNames.name(file.get()));
      return Results.of(
          describe(header.layout().width(), header.layout().height(), metadata),
          List.of(input + " has no binary file beside it, so only its header is described."));
    }
    Cube cube = session.image(input);
    Table summary = describe(cube.width(), cube.height(), cube.metadata());
    return input == null
        ? Results.of(summary, List.of())
        : Results.of(summary, List.of(), new View.Image(cube, file));
  }

  private static boolean isLoneHeader(Path file) {
    return FileNames.extension(file).equals("hdr")
        && Files.exists(file)
        && EnviPair.binariesOf(file).isEmpty();
  }

  static Table describe(int width, int height, Metadata metadata) {
    double[] wavelengths = metadata.wavelengthsNm();
    return Table.row()
        .with("image", metadata.name())
        .with("width", width)
        .with("height", height)
        .with("bands", wavelengths.length)
        .with("bad_bands", wavelengths.length - metadata.usableChannels().length)
        .with("first_nm", wavelengths[0])
        .with("last_nm", wavelengths[wavelengths.length - 1])
        .with("type", metadata.encoding().type().toString())
        .with("scale_factor", metadata.encoding().scaleFactor())
        .with("pixel_size_um", metadata.pixelSizeUm())
        .with("simulated", metadata.isSimulated())
        .table();
  }
}
