package org.spectralmargins.learn.model;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.spectral.Tissue;

/**
 * What a model file says of itself, as card.json.
 *
 * @param projection for each feature that the classifier takes, a weight for each band
 * @param patients those whose slides it learned from
 * @param simulated whether any of those slides was simulated
 * @param pixels null unless it classifies single pixels, as patches of side 1 with no projection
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
    boolean simulated,
    @Nullable PixelCard pixels) {
  public static final int FORMAT_VERSION = 1;

  /** The card of a classifier of patches. */
  public ModelCard(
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
    this(
        formatVersion,
        kind,
        classes,
        positive,
        input,
        projection,
        seed,
        patients,
        validation,
        simulated,
        null);
  }

  public int positiveIndex() {
    return classes.indexOf(positive);
  }

  public boolean isForMueller() {
    return pixels != null && pixels.features().isMueller();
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
        simulated,
        pixels);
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
        && (pixels == null ? describesPatches(bands) : pixels.isComplete(classes.size()));
  }

  private boolean describesPatches(int bands) {
    return input.patchPx() > 1
        && input.inputSide() > 0
        && input.inputSide() <= 1024
        && input.inputSide() % Tissue.CELLS_PER_PATCH == 0
        && projection.length > 0
        && Arrays.stream(projection).allMatch(row -> row != null && row.length == bands);
  }
}
