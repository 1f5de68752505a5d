package org.spectralmargins.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.io.envi.EnviFile;
import org.spectralmargins.io.envi.EnviPair;
import org.spectralmargins.io.ome.OmeTiff;
import org.spectralmargins.io.ome.VendorFile;
import org.spectralmargins.io.scan.ScanFolder;
import org.spectralmargins.io.stack.PictureFile;
import org.spectralmargins.io.stack.TiffStack;

/** Opens and saves cubes in the format that the file's name implies. */
public final class CubeFiles {
  private static final Set<String> WRITTEN = Set.of("hdr", "tif", "tiff", "png");

  private CubeFiles() {}

  /** Opens an image in any {@link Format}, an ENVI binary, or an {@link ImageFolder}. */
  public static Cube open(Path file) {
    return open(file, Hints.NONE);
  }

  public static Cube open(Path name, Hints hints) {
    ImageAddress address = ImageAddress.of(name);
    Path file = address.file();
    Optional<Format> format = Format.of(file);
    try {
      if (ScanFolder.at(file).isPresent()
          || (Files.isDirectory(file) && !format.equals(Optional.of(Format.ZARR)))) {
        return ImageFolder.open(file);
      }
      if (format.isPresent()) {
        return format.get().open(address, hints);
      }
      Optional<Path> header =
          EnviPair.headerOf(FileNames.requireFile(file)).filter(beside -> address.isPlain());
      if (header.isPresent()) {
        return EnviFile.open(file, header.get());
      }
      return FileNames.extension(file).equals("dat")
          ? Format.TABLE.open(address, hints)
          : VendorFile.open(
              address, "is in no format that is known here, and has no ENVI header beside it");
    } catch (BadInputException | WorkFailedException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      // The libraries meet a damaged file with all kinds of exception.
      throw FileNames.unreadable(file, "an image", e);
    }
  }

  /** Whether its ending tells its format, so that it is no ENVI binary. */
  public static boolean hasKnownName(Path file) {
    return Format.of(file).isPresent();
  }

  /** Whether a file in a folder of slides is one, going by its name. ENVI counts by its header. */
  public static boolean looksLikeImage(Path file) {
    return Files.isDirectory(file)
        ? ImageFolder.isOne(file)
        : Format.of(file).filter(Format::holdsImages).isPresent()
            && !(FileNames.extension(file).equals("hdr") && EnviPair.tiffOf(file).isPresent());
  }

  /** A file with any that belong to it, none of which an output may replace. */
  public static List<Path> parts(Path name) {
    Path file = ImageAddress.of(name).file();
    List<Path> parts = new ArrayList<>(List.of(file));
    if (Files.isDirectory(file) || ScanFolder.at(file).isPresent()) {
      parts.addAll(ImageFolder.parts(file));
    } else if (FileNames.extension(file).equals("hdr")) {
      parts.addAll(EnviPair.binariesOf(file));
    } else {
      EnviPair.headerOf(file)
          .filter(
              header -> !hasKnownName(file) || EnviPair.tiffOf(header).equals(Optional.of(file)))
          .ifPresent(parts::add);
    }
    return parts;
  }

  /** Saves a cube, whole or not at all. */
  public static void save(Cube cube, Output output, Progress progress) {
    Path target = output.path();
    if (!WRITTEN.contains(FileNames.extension(target))) {
      throw new BadInputException(
          target + " must end in .hdr, .tif, .ome.tif or .png, which picks its format.");
    }
    boolean isEnvi = FileNames.extension(target).equals("hdr");
    String binary = isEnvi ? FileNames.name(EnviPair.toWrite(target).binary()) : "";
    output.write(file -> write(cube, file, binary, progress));
  }

  /** Writes a file that is part of a larger {@link Output}. */
  public static void write(Cube cube, Path file, Progress progress) throws IOException {
    write(cube, file, FileNames.stem(file) + ".img", progress);
  }

  private static void write(Cube cube, Path file, String binary, Progress progress)
      throws IOException {
    Progress.Task task = progress.task("Writing " + FileNames.name(file));
    switch (OmeTiff.isNamed(file) ? "ome" : FileNames.extension(file)) {
      case "ome" -> OmeTiff.write(cube, file, task);
      case "hdr" -> EnviFile.write(cube, new EnviPair(file, file.resolveSibling(binary)), task);
      case "png" -> Files.write(file, PictureFile.toPng(cube, task));
      default -> TiffStack.write(cube, file, task);
    }
  }
}
