package org.spectralmargins.io;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.SensorMosaic;
import org.spectralmargins.io.polarimetry.MatrixFiles;
import org.spectralmargins.io.polarimetry.MatrixReading;
import org.spectralmargins.polarimetry.Wavelengths;

/**
 * What a user says of an image that its file does not.
 *
 * @param mosaic the pattern of a snapshot camera's filters, such as "4x4"; null for any other image
 * @param mayChoose whether wavelengths may instead pick some of those that the image has
 */
public record Reading(
    @Nullable WavelengthList wavelengths,
    @Nullable String mosaic,
    Hints.Layout layout,
    MatrixReading matrices,
    boolean mayChoose)
    implements Serializable {
  public static final Reading PLAIN =
      new Reading(null, null, Hints.Layout.AUTO, MatrixReading.PLAIN, false);

  private static final Pattern PATTERN = Pattern.compile("(?i)([1-9]\\d?) *[x\u00d7] *([1-9]\\d?)");

  public Reading {
    if (mosaic != null && !PATTERN.matcher(mosaic).matches()) {
      throw new BadInputException(
          "\"mosaic\" takes columns and rows, such as 4x4, not \"%s\".".formatted(mosaic));
    }
  }

  /** As the cells of a dataset's row that differ from the plain reading. */
  public Map<String, String> cells() {
    Map<String, String> cells = new LinkedHashMap<>();
    Optional.ofNullable(wavelengths)
        .ifPresent(
            given ->
                cells.put(
                    "wavelengths",
                    given.nm().stream()
                        .map(Numbers::format)
                        .collect(Collectors.joining(given.isSpan() ? "-" : " "))));
    Optional.ofNullable(mosaic).ifPresent(given -> cells.put("mosaic", given));
    Optional.of(layout)
        .filter(given -> given != Hints.Layout.AUTO)
        .ifPresent(given -> cells.put("layout", given.key()));
    cells.putAll(matrices.cells());
    return cells;
  }

  public Hints hints(Hints.Purpose purpose) {
    return new Hints(
        purpose,
        layout,
        wavelengths == null || mayChoose || purpose != Hints.Purpose.IMAGE
            ? 0
            : wavelengths.count());
  }

  /** The files that a name stands for. */
  public List<Path> files(Path name, Hints.Purpose purpose) {
    return MatrixFiles.of(name, wavelengths, hints(purpose));
  }

  /** Their channels as they are stored. */
  public Cube stored(Path name, Hints.Purpose purpose) {
    return MatrixFiles.open(name, wavelengths, hints(purpose));
  }

  public Cube open(Path file) {
    return apply(stored(file, Hints.Purpose.IMAGE));
  }

  /** A white or dark reference, which may be one spectrum whatever the camera is. */
  Cube openReference(Path file) {
    return applyToReference(CubeFiles.open(file, hints(Hints.Purpose.IMAGE)));
  }

  public Cube applyToReference(Cube stored) {
    return stored.channelCount() == 1 ? demosaiced(stored) : stored;
  }

  public Cube apply(Cube stored) {
    return matrices.apply(withWavelengths(demosaiced(stored)));
  }

  private Cube withWavelengths(Cube cube) {
    if (wavelengths == null) {
      return cube;
    }
    boolean hasOwn =
        cube.metadata().hasWavelengths() || !Double.isNaN(Wavelengths.of(cube.metadata()));
    if (hasOwn && !mayChoose && !wavelengths.agreeWith(cube.metadata())) {
      throw new BadInputException(
          "%s has wavelengths of its own, which \"wavelengths\" contradicts; leave that empty."
              .formatted(cube.name()));
    }
    return hasOwn ? cube : wavelengths.givenTo(cube);
  }

  private Cube demosaiced(Cube frame) {
    Matcher size = PATTERN.matcher(Objects.toString(mosaic, ""));
    return size.matches()
        ? SensorMosaic.of(frame, Integer.parseInt(size.group(1)), Integer.parseInt(size.group(2)))
        : frame;
  }
}
