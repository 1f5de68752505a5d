package org.spectralmargins.learn.data;

import java.io.File;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.Hints;
import org.spectralmargins.io.Reading;
import org.spectralmargins.io.ReferenceFiles;
import org.spectralmargins.spectral.FlatField;

/**
 * The files of one slide, not yet opened.
 *
 * @param saturation the count at which the camera saturates, if the file's own is not to be used
 */
public record SlideFiles(
    File image,
    @Nullable File white,
    @Nullable File dark,
    @Nullable Double saturation,
    Reading reading)
    implements Serializable {

  public SlideFiles {
    if (white == null && dark != null) {
      throw new BadInputException("The dark reference " + dark + " needs a white one too.");
    }
  }

  /** The image as it is stored. */
  public Cube stored() {
    Cube cube = reading.open(image.toPath());
    return saturation == null ? cube : cube.withSaturation(saturation);
  }

  /** The calibration of the stored image; none without references. */
  public Optional<FlatField> flatField(Cube stored) {
    return Optional.ofNullable(white)
        .map(file -> ReferenceFiles.flatField(stored, file, dark, reading));
  }

  /** The image, calibrated if it has references. */
  public Cube open() {
    Cube stored = stored();
    return flatField(stored).map(FlatField::transmittance).orElse(stored);
  }

  public List<Path> paths() {
    return Stream.concat(
            reading.files(image.toPath(), Hints.Purpose.IMAGE).stream(),
            Stream.of(white, dark).filter(Objects::nonNull).map(File::toPath))
        .toList();
  }
}
