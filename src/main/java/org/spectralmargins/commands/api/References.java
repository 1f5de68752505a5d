package org.spectralmargins.commands.api;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.spectral.FlatField;

/** The {@code white}, {@code dark} and {@code saturation} keys of a command, applied to a cube. */
public record References(
    @Nullable ImageSource white, @Nullable ImageSource dark, @Nullable Double saturation) {
  /** The calibration that the references give; none if there are no references. */
  public Optional<FlatField> flatField(Cube cube, Session session) {
    if (white == null) {
      if (dark != null) {
        throw new BadInputException("The dark reference " + dark + " needs a \"white\" one too.");
      }
      return Optional.empty();
    }

    Cube darkCube = dark == null ? null : session.reference(dark);
    return Optional.of(
        new FlatField(uncalibrated(session.asStored(cube)), session.reference(white), darkCube));
  }

  /** The calibrated cube, or the cube as it is if there are no references. */
  public Cube apply(Cube cube, Session session) {
    return flatField(cube, session)
        .map(FlatField::transmittance)
        .orElseGet(() -> uncalibrated(cube));
  }

  /** The cube with its saturation level, which holds without references too. */
  public Cube uncalibrated(Cube cube) {
    return saturation == null ? cube : cube.withSaturation(saturation);
  }
}
