package org.spectralmargins.io.polarimetry;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.Hints;
import org.spectralmargins.io.WavelengthList;
import org.spectralmargins.polarimetry.Wavelengths;

/** Opens a name that may stand for several files: one of a numbered series, or one with {nm}. */
public final class MatrixFiles {
  public static final String WAVELENGTH = "{nm}";

  private MatrixFiles() {}

  /** Every file that a name stands for. */
  public static List<Path> of(Path name, @Nullable WavelengthList wavelengths, Hints hints) {
    List<Path> named =
        name.toString().contains(WAVELENGTH)
            ? Arrays.stream(listed(name, wavelengths)).mapToObj(nm -> at(nm, name)).toList()
            : List.of(name);
    return named.stream()
        .flatMap(file -> series(file, hints).orElse(List.of(file)).stream())
        .toList();
  }

  public static Cube open(Path name, @Nullable WavelengthList wavelengths, Hints hints) {
    if (!name.toString().contains(WAVELENGTH)) {
      return series(name, hints)
          .flatMap(FileSeries::open)
          .orElseGet(() -> CubeFiles.open(name, hints));
    }
    List<Cube> sets = new ArrayList<>();
    for (double nm : listed(name, wavelengths)) {
      Cube set = open(at(nm, name), null, new Hints(hints.purpose(), hints.layout(), 0));
      sets.add(set.withMetadata(Wavelengths.at(nm, set.metadata())));
    }
    return Wavelengths.join(sets);
  }

  /** The name for one wavelength. */
  public static Path at(double nm, Path name) {
    return Path.of(name.toString().replace(WAVELENGTH, Numbers.format(nm)));
  }

  /** The wavelengths that a name with {nm} needs. */
  public static double[] listed(Path name, @Nullable WavelengthList wavelengths) {
    if (wavelengths == null) {
      throw new BadInputException(name + " needs \"wavelengths\" to take the place of {nm}.");
    }
    return wavelengths.listed();
  }

  /** Where any image would do, only a name such as m00 stands for more: tiles are numbered too. */
  private static Optional<List<Path>> series(Path file, Hints hints) {
    return hints.purpose() != Hints.Purpose.IMAGE || FileSeries.namesElement(file)
        ? FileSeries.around(file)
        : Optional.empty();
  }
}
