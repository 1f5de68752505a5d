package org.spectralmargins.polarimetry;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Metadata;

/** Where the light goes between the generator and the analyser, and where the references stand. */
public enum LightPath {
  TRANSMISSION,
  /** Backscatter, with the references between the mirror and the analyser. */
  REFLECTION,
  /** Backscatter, with the references crossed on the way to the mirror, and perhaps again after. */
  DOUBLE_PASS;

  private static final String KEY = "polarimeter geometry";

  /** The geometry that a calibration carries; none for bare matrices. */
  public static Optional<LightPath> of(Metadata calibration) {
    return Optional.ofNullable(calibration.properties().get(KEY))
        .map(word -> named(word, calibration.name()));
  }

  /** The geometry with this word, which {@code source} gave. */
  public static LightPath named(String word, String source) {
    return Arrays.stream(values())
        .filter(geometry -> geometry.toString().equalsIgnoreCase(word))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "%s has the unknown geometry \"%s\".".formatted(source, word)));
  }

  public Metadata mark(Metadata calibration) {
    return calibration.withProperty(KEY, toString());
  }

  public boolean isBackscatter() {
    return this != TRANSMISSION;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
