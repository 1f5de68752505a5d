package org.spectralmargins.learn.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.SparseSample;
import org.spectralmargins.io.polarimetry.MuellerImages;
import org.spectralmargins.polarimetry.Wavelengths;
import org.spectralmargins.spectral.BandAxis;
import org.spectralmargins.spectral.Levels;

/**
 * The data that a model was made for. It takes what is near, and refuses the rest.
 *
 * @param channels the names of the bands that it reads, without any that were flagged as bad
 * @param wavelengthsNm one for each channel, or null if the training images had none
 * @param counts whether it was trained on uncalibrated counts, relative to their brightest areas
 * @param patchPx the side of a patch at {@code pixelSizeUm}
 * @param inputSide the side to which a patch is resized; a multiple of 16
 * @param unclipped whether the bands may lie beyond 0 and 1, as for a network from elsewhere
 * @param quantity as {@link Metadata#quantity}; null for light
 */
public record ModelInput(
    List<String> channels,
    double @Nullable [] wavelengthsNm,
    @Nullable Double pixelSizeUm,
    boolean counts,
    int patchPx,
    int inputSide,
    boolean unclipped,
    @Nullable String quantity) {

  private static final double MOST_RESIZING = 2;
  private static final int SAMPLE_RUNS = 64;

  /** A band may be interpolated across this distance, or across the model's own band spacing. */
  private static final double MOST_GAP_NM = 6;

  /**
   * The bands that a model of an image reads: not the bad ones, nor wavelengths with no valid
   * samples.
   */
  public static Metadata bandsOf(Cube image) {
    int[] bands = image.metadata().usableChannels();
    SparseSample sample = new SparseSample(image.values(), SAMPLE_RUNS);
    int[] alive =
        Arrays.stream(bands).filter(band -> !Float.isNaN(sample.quantile(band, 0.5))).toArray();
    return image
        .select(alive.length > 0 && image.metadata().hasWavelengths() ? alive : bands)
        .metadata();
  }

  /**
   * Like a given image of bands. Channels that share their wavelengths, as maps do, are no spectrum
   * to interpolate, and are taken by their places.
   */
  public static ModelInput like(Cube image, int patchPx, int inputSide) {
    if (MuellerImages.areIn(image)) {
      throw new BadInputException(
          image.name()
              + " is a Mueller image, whose elements are not a slide's bands; use compact, tree,"
              + " mlp or cnn1d with the features of matrices.");
    }
    Metadata usable = bandsOf(image);
    boolean isSpectrum = usable.hasWavelengths() && Wavelengths.channelsPerSet(usable, 1) == 1;
    return new ModelInput(
        usable.channelNames(),
        isSpectrum ? usable.wavelengthsNm() : null,
        Double.isNaN(usable.pixelSizeUm()) ? null : usable.pixelSizeUm(),
        Levels.areCounts(image),
        patchPx,
        inputSide,
        false,
        image.metadata().quantity().orElse(null));
  }

  /**
   * Checks an image, and works out how to present it to the model.
   *
   * @param model what messages call the model
   */
  public FittedImage fit(Cube image, String model) {
    if (!image.metadata().quantity().equals(Optional.ofNullable(quantity))) {
      throw new BadInputException(
          "%s holds %s, but %s takes %s."
              .formatted(
                  image.name(),
                  image.metadata().quantity().orElse("a camera's bands"),
                  model,
                  Objects.toString(quantity, "a camera's bands")));
    }
    if (Levels.areCounts(image) != counts) {
      throw new BadInputException(
          (counts
                  ? "%s is calibrated, but %s takes uncalibrated counts."
                  : "%s holds raw counts, but %s takes transmittance; give the white and dark"
                      + " references.")
              .formatted(image.name(), model));
    }
    double[][] bands =
        wavelengthsNm == null ? sameBands(image, model) : interpolate(wavelengthsNm, image, model);
    Cube values = Levels.relativeToWhite(counts ? Levels.withoutSaturated(image) : image);
    return new FittedImage(
        values,
        withOnly(bands, image.metadata()),
        bands,
        patchPxOn(image, model),
        inputSide,
        unclipped);
  }

  /**
   * Flags the channels beyond either end of the model's as bad, so that colours do not read them.
   */
  private static Metadata withOnly(double[][] bands, Metadata image) {
    List<Channel> channels = new ArrayList<>(image.channels());
    int[] usable = image.usableChannels();
    int[] read =
        IntStream.range(0, usable.length)
            .filter(i -> Arrays.stream(bands).anyMatch(row -> row[usable[i]] != 0))
            .toArray();
    for (int i = 0; i < usable.length; i++) {
      if (i < read[0] || i > read[read.length - 1]) {
        channels.set(usable[i], channels.get(usable[i]).withUsable(false));
      }
    }
    return image.withChannels(channels);
  }

  /** What could not be checked or had to be adjusted for an image that fits. */
  public List<String> notes(Cube image) {
    List<String> notes = new ArrayList<>();
    if (patchPx > 1 && (pixelSizeUm == null) != Double.isNaN(image.metadata().pixelSizeUm())) {
      notes.add(
          "The pixel size of %s is unknown, so the image is taken to have the magnification of the training images."
              .formatted(pixelSizeUm == null ? "the model" : image.name()));
    }
    if (counts) {
      Levels.noteOnCounts(image).ifPresent(notes::add);
    }
    if (wavelengthsNm != null) {
      BandAxis axis = new BandAxis(image.metadata());
      if (Arrays.stream(wavelengthsNm).anyMatch(nm -> axis.distanceToNearestNm(nm) > 0.5)) {
        notes.add(
            "The bands of " + image.name() + " were interpolated to the model's wavelengths.");
      }
    }
    return notes;
  }

  /** The side of a patch in the pixels of an image, which must be of about the same size. */
  public int patchPxOn(Cube image, String model) {
    double ratio =
        Objects.requireNonNullElse(pixelSizeUm, Double.NaN) / image.metadata().pixelSizeUm();
    if (ratio > MOST_RESIZING + 0.01 || 1 / ratio > MOST_RESIZING + 0.01) {
      throw new BadInputException(
          "%s has pixels of %s um, but %s was made for %s um, which is more than a factor of 2 away."
              .formatted(
                  image.name(),
                  Numbers.format(image.metadata().pixelSizeUm(), 4),
                  model,
                  Numbers.format(ratio * image.metadata().pixelSizeUm(), 4)));
    }
    return Double.isNaN(ratio) ? patchPx : (int) Math.round(patchPx * ratio);
  }

  private double[][] sameBands(Cube image, String model) {
    int[] usable = image.metadata().usableChannels();
    if (usable.length != channels.size()) {
      throw new BadInputException(
          "%s has %s usable bands, but %s takes %s."
              .formatted(image.name(), usable.length, model, channels.size()));
    }
    double[][] weights = new double[usable.length][image.channelCount()];
    for (int band = 0; band < usable.length; band++) {
      weights[band][usable[band]] = 1;
    }
    return weights;
  }

  private static double[][] interpolate(double[] wanted, Cube image, String model) {
    BandAxis axis = image.metadata().hasWavelengths() ? new BandAxis(image.metadata()) : null;
    if (axis == null || !covers(axis, wanted)) {
      throw new BadInputException(
          "%s has %s, but %s was made for other wavelengths: %s."
              .formatted(
                  image.name(),
                  axis == null ? "no wavelengths" : BandAxis.describe(axis.wavelengthsNm()),
                  model,
                  BandAxis.describe(wanted)));
    }
    return Arrays.stream(wanted)
        .mapToObj(nm -> axis.fold(new double[] {nm}, new double[] {1}))
        .toArray(double[][]::new);
  }

  private static boolean covers(BandAxis axis, double[] wanted) {
    double spacing = (wanted[wanted.length - 1] - wanted[0]) / Math.max(1, wanted.length - 1);
    double gap = Math.max(MOST_GAP_NM, Math.min(2 * MOST_GAP_NM, spacing));
    return Arrays.stream(wanted)
        .allMatch(
            nm ->
                axis.distanceToNearestNm(nm)
                    <= (nm < axis.firstNm() || nm > axis.lastNm() ? MOST_GAP_NM : gap));
  }
}
