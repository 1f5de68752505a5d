package org.spectralmargins.learn.model;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.spectral.ground.Tissue;

/**
 * What a model file says of itself, as card.json.
 *
 * @param projection for each feature that the classifier takes, a weight for each band; none for a
 *     classifier of pixels
 * @param patients those whose slides it learned from
 * @param simulated whether any of those slides was simulated
 * @param pixels for a classifier of pixels, and for any model of Mueller images
 * @param dense for a network that classifies every cell at once
 * @param familiarity null for a model that was imported, or written in format 1
 * @param pretrained the name and revision, or the folder, of the weights that it started from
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
    @Nullable PixelCard pixels,
    @Nullable DenseCard dense,
    @Nullable Familiarity familiarity,
    @Nullable String pretrained) {

  public static final int FORMAT_VERSION = 2;

  /** With none of the parts that only some kinds have. */
  public static ModelCard of(
      String kind,
      List<String> classes,
      int positive,
      ModelInput input,
      double[][] projection,
      int seed,
      List<String> patients,
      Validation validation,
      boolean simulated) {
    return new ModelCard(
        FORMAT_VERSION,
        kind,
        classes,
        classes.get(positive),
        input,
        projection,
        seed,
        patients,
        validation,
        simulated,
        null,
        null,
        null,
        null);
  }

  public int positiveIndex() {
    return classes.indexOf(positive);
  }

  public boolean isForMueller() {
    return pixels != null && pixels.features().isMueller();
  }

  public ModelCard withPositive(int index) {
    return with(classes.get(index), pixels, dense, familiarity, pretrained);
  }

  public ModelCard withPixels(@Nullable PixelCard part) {
    return with(positive, part, dense, familiarity, pretrained);
  }

  public ModelCard withDense(DenseCard part) {
    return with(positive, pixels, part, familiarity, pretrained);
  }

  public ModelCard withFamiliarity(@Nullable Familiarity part) {
    return with(positive, pixels, dense, part, pretrained);
  }

  public ModelCard withPretrained(@Nullable String source) {
    return with(positive, pixels, dense, familiarity, source);
  }

  /** What its network makes of familiar places; null if it does not know. */
  public @Nullable Cloud structure() {
    return familiarity == null ? null : familiarity.structure();
  }

  /**
   * For an image's probabilities, with a channel for each class. Where a network can tell, one more
   * says how unlike its training data a place is, with 1 as the limit.
   */
  public Metadata probabilitiesOf(Metadata image) {
    Stream<String> more = structure() == null ? Stream.of() : Stream.of("unfamiliar structure");
    return image.derive(Stream.concat(classes.stream(), more).map(Channel::named).toList());
  }

  private ModelCard with(
      String chosen,
      @Nullable PixelCard ofPixels,
      @Nullable DenseCard ofDense,
      @Nullable Familiarity known,
      @Nullable String source) {
    return new ModelCard(
        formatVersion,
        kind,
        classes,
        chosen,
        input,
        projection,
        seed,
        patients,
        validation,
        simulated,
        ofPixels,
        ofDense,
        known,
        source);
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
        && classes.stream().allMatch(Objects::nonNull)
        && bands > 0
        && (wavelengths == null || wavelengths.length == bands)
        && (pixels == null || pixels.isComplete(classes.size()))
        && (familiarity == null
            || familiarity.isComplete(pixels != null && dense == null ? bands : projection.length))
        && (dense == null || dense.isComplete(projection.length, classes.size()))
        && ((pixels != null && dense == null) || describesPatches(bands));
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
