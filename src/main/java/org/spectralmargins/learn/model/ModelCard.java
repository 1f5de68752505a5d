package org.spectralmargins.learn.model;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.spectralmargins.spectral.Tissue;

/**
 * What a model file says of itself, as card.json.
 *
 * @param projection for each feature that the classifier takes, a weight for each band
 * @param patients those whose slides it learned from
 * @param simulated whether any of those slides was simulated
 */
public record ModelCard(
    int formatVersion,
    String kind,
    List<String> classes,
    String positive,
    ModelInput input,
    double[][] projection,
    int seed,
    List<String> patients,
    Validation validation,
    boolean simulated) {

  public static final int FORMAT_VERSION = 1;

  public int positiveIndex() {
    return classes.indexOf(positive);
  }

  public ModelCard withPositive(int index) {
    return new ModelCard(
        formatVersion,
        kind,
        classes,
        classes.get(index),
        input,
        projection,
        seed,
        patients,
        validation,
        simulated);
  }

  /** Whether a card that was read from a file has all that running the model takes. */
  boolean isComplete() {
    if (Stream.of(kind, classes, positive, input, projection, patients, validation)
            .anyMatch(Objects::isNull)
        || input.channels() == null) {
      return false;
    }
    int bands = input.channels().size();
    double[] wavelengths = input.wavelengthsNm();
    return positiveIndex() >= 0
        && bands > 0
        && (wavelengths == null || wavelengths.length == bands)
        && input.patchPx() > 1
        && input.inputSide() > 0
        && input.inputSide() <= 1024
        && input.inputSide() % Tissue.CELLS_PER_PATCH == 0
        && projection.length > 0
        && Arrays.stream(projection).allMatch(row -> row != null && row.length == bands);
  }
}
