package org.spectralmargins.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.envi.EnviFile;
import org.spectralmargins.io.envi.EnviPair;
import org.spectralmargins.io.scan.ScanFolder;
import org.spectralmargins.io.stack.PictureFile;
import org.spectralmargins.io.stack.TiffStack;

/** Opens and saves cubes in the format that the file's name implies. */
public final class CubeFiles {
  private static final Set<String> WRITTEN = Set.of("hdr", "tif", "tiff", "png");

  private CubeFiles() {}

  /**
   * Opens a scan folder, ENVI (by header or binary), TIFF, PNG, JPEG, or one spectrum in a table.
   */
  public static Cube open(Path file) {
    return ScanFolder.at(file).map(ScanFolder::open).orElseGet(() -> openFile(file));
  }

  private static Cube openFile(Path file) {
    FileNames.requireFile(file);
    try {
      return switch (FileNames.extension(file)) {
        case "tif", "tiff" -> TiffStack.open(file);
        case "png", "jpg", "jpeg" -> PictureFile.open(file);
        case "csv", "tsv", "txt" -> SpectrumFile.open(file);
        case "zip", "roi", "json", "geojson" ->
            throw new BadInputException(file + " is not an image.");
        default -> EnviFile.open(file, EnviPair.headerOf(file).orElseThrow(() -> unknown(file)));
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
        : FileNames.extension(file).matches("hdr|tiff?|png|jpe?g");
  }

  /** A file with any that belong to it, none of which an output may replace. */
  public static List<Path> parts(Path file) {
    List<Path> parts = new ArrayList<>(List.of(file));
    ScanFolder.at(file).ifPresent(scan -> parts.addAll(scan.parts()));
    if (FileNames.extension(file).equals("hdr")) {
      parts.addAll(EnviPair.binariesOf(file));
    } else if (!FileNames.extension(file)
        .matches("tiff?|png|jpe?g|csv|tsv|txt|zip|roi|(geo)?json")) {
      EnviPair.headerOf(file).ifPresent(parts::add);
    }
    return parts;
  }

  /** Saves a cube, whole or not at all. */
  public static void save(Cube cube, Output output, Progress progress) {
    Path target = output.path();
    if (!WRITTEN.contains(FileNames.extension(target))
        || FileNames.name(target).matches("(?i).*\\.ome\\.tiff?")) {
      throw new BadInputException(
          target + " must end in .hdr, .tif or .png, which picks its format.");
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
    switch (FileNames.extension(file)) {
      case "hdr" -> EnviFile.write(cube, new EnviPair(file, file.resolveSibling(binary)), task);
      case "png" -> Files.write(file, PictureFile.toPng(cube, task));
      default -> TiffStack.write(cube, file, task);
    }
  }

  private static BadInputException unknown(Path file) {
    return new BadInputException(
        file + " is not a TIFF, PNG or JPEG image, and has no ENVI header beside it.");
  }
}
