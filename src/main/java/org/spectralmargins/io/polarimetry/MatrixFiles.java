package org.spectralmargins.io.polarimetry;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.FileNames;

/**
 * Opens the formats that only polarimetry uses. Their channels come in the file's own order, which
 * {@link ElementOrder} turns into rows.
 */
public final class MatrixFiles {
  private MatrixFiles() {}

  /** Whether a file is for this class, and not an ordinary image. */
  public static boolean reads(Path file) {
    return isText(file) || FileNames.extension(file).matches("cod|np[yz]|mat");
  }

  /**
   * Opens an image of matrices, or a table with a matrix in each line.
   *
   * @param variable the array of a .npz or .mat file; empty for the only one that fits
   * @param width of a .cod file from an unknown camera
   */
  public static Cube open(Path file, String variable, @Nullable Integer width) {
    FileNames.requireFile(file);
    try {
      return switch (FileNames.extension(file)) {
        case "cod" -> CodFile.open(file, width);
        case "npy" -> NumpyFile.openNpy(file);
        case "npz" -> NumpyFile.openNpz(file, variable);
        case "mat" -> MatlabFile.open(file, variable);
        default -> NumberTable.matrices(file);
      };
    } catch (BadInputException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      // The libraries meet a damaged file with all kinds of exception.
      throw FileNames.unreadable(file, "an array", e);
    }
  }

  /** Opens A or W, of which a table is always one matrix for each wavelength. */
  public static Cube openStates(Path file, String variable, @Nullable Integer width) {
    return isText(file) ? CalibrationFile.read(file) : open(file, variable, width);
  }

  /** A .dat file is text unless an ENVI header says otherwise. */
  static boolean isText(Path file) {
    String extension = FileNames.extension(file);
    return extension.matches("csv|tsv|txt")
        || (extension.equals("dat") && CubeFiles.parts(file).size() == 1);
  }

  static Metadata flat(String name, int count) {
    return Metadata.of(name, Channel.allNumbered(count));
  }

  static Metadata named(String name, int rows, int columns) {
    return ElementOrder.markShape(Metadata.of(name, List.of()), rows, columns);
  }
}
