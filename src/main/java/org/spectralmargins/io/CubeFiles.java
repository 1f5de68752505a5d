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
import org.spectralmargins.io.envi.EnviFile;
import org.spectralmargins.io.envi.EnviPair;
import org.spectralmargins.io.ome.ImageAddress;
import org.spectralmargins.io.ome.OmeTiff;
import org.spectralmargins.io.ome.VendorFile;
import org.spectralmargins.io.scan.ScanFolder;
import org.spectralmargins.io.stack.PictureFile;
import org.spectralmargins.io.stack.TiffStack;

/** Opens and saves cubes in the format that the file's name implies. */
public final class CubeFiles {
  private static final Set<String> WRITTEN = Set.of("hdr", "tif", "tiff", "png");

  private CubeFiles() {}

  /**
   * Opens a scan folder, ENVI (by header or binary), TIFF, PNG, JPEG, one spectrum in a table, or
   * whatever Bio-Formats reads.
   */
  public static Cube open(Path file) {
    return ScanFolder.at(file).map(ScanFolder::open).orElseGet(() -> openFile(file));
  }

  private static Cube openFile(Path name) {
    ImageAddress address = ImageAddress.of(name);
    Path file = FileNames.requireFile(address.file());
    try {
      if (!address.isPlain() || VendorFile.hasKnownName(file)) {
        return VendorFile.open(address, "is in a format that ImageJ does not read");
      }
      return switch (FileNames.extension(file)) {
        case "tif", "tiff" -> {
          Optional<String> obstacle = TiffStack.beyondImageJ(file);
          yield obstacle.isPresent()
              ? VendorFile.open(address, obstacle.get())
              : TiffStack.open(file);
        }
        case "png", "jpg", "jpeg" -> PictureFile.open(file);
        case "csv", "tsv", "txt" -> SpectrumFile.open(file);
        case "zip", "roi", "json", "geojson" ->
            throw new BadInputException(file + " is not an image.");
        default -> {
          Optional<Path> header = EnviPair.headerOf(file);
          yield header.isPresent()
              ? EnviFile.open(file, header.get())
              : VendorFile.open(
                  address, "is not a TIFF, PNG or JPEG image, and has no ENVI header beside it");
        }
      };
    } catch (IOException
        | IndexOutOfBoundsException
        | NegativeArraySizeException
        | IllegalArgumentException e) {
      // ImageJ's decoders meet a damaged file with any of these.
      throw FileNames.unreadable(file, "an image", e);
    }
  }

  /** Whether a file in a folder of slides is one, going by its name. ENVI counts by its header. */
  public static boolean looksLikeImage(Path file) {
    return Files.isDirectory(file)
        ? ScanFolder.at(file).isPresent()
        : VendorFile.hasKnownName(file) || FileNames.extension(file).matches("hdr|tiff?|png|jpe?g");
  }

  /** A file with any that belong to it, none of which an output may replace. */
  public static List<Path> parts(Path name) {
    Path file = ImageAddress.of(name).file();
    List<Path> parts = new ArrayList<>(List.of(file));
    ScanFolder.at(file).ifPresent(scan -> parts.addAll(scan.parts()));
    if (FileNames.extension(file).equals("hdr")) {
      parts.addAll(EnviPair.binariesOf(file));
    } else if (!VendorFile.hasKnownName(file)
        && !FileNames.extension(file).matches("tiff?|png|jpe?g|csv|tsv|txt|zip|roi|(geo)?json")) {
      EnviPair.headerOf(file).ifPresent(parts::add);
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
