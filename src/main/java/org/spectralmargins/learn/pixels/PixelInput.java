package org.spectralmargins.learn.pixels;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Concatenation;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.io.polarimetry.MuellerImages;
import org.spectralmargins.learn.model.FeatureSet;
import org.spectralmargins.learn.model.FittedImage;
import org.spectralmargins.learn.model.Ground;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.ModelImage;
import org.spectralmargins.learn.model.ModelInput;
import org.spectralmargins.learn.model.PixelCard;
import org.spectralmargins.polarimetry.Wavelengths;
import org.spectralmargins.spectral.Colors;
import org.spectralmargins.spectral.Levels;
import org.spectralmargins.spectral.Projection;

/**
 * The features that a classifier of pixels takes, and how to get them from an image.
 *
 * @param bands names the features, and for a cube gives their wavelengths
 * @param illuminationNm as in {@link PixelCard}
 * @param dimmest likewise
 */
public record PixelInput(
    FeatureSet set, ModelInput bands, double[] illuminationNm, double dimmest) {
  /** Beyond so many pixels, a cell of the map is more than one. */
  private static final int MOST_CELLS = 1 << 23;

  private static final double GROUND_CELL_UM = 4.8;
  private static final int USUAL_GROUND_CELL_PX = 4;
  private static final int LEAST_GROUND_CELLS = 36;

  /** The features that the options choose from an image. */
  public static PixelInput like(Cube image, PixelOptions options) {
    FeatureSet set = options.setFor(image);
    double[] chosen = Arrays.stream(options.wavelengthsNm()).sorted().toArray();
    if (set.isMueller()) {
      List<Cube> sets = MuellerImages.sets(image);
      double[] stated =
          sets.stream()
              .mapToDouble(each -> Wavelengths.of(each.metadata()))
              .filter(Double::isFinite)
              .toArray();
      if (chosen.length > 0 && stated.length == 0) {
        throw new BadInputException(image.name() + " states no wavelengths to choose from.");
      }
      double[] nm = chosen.length > 0 ? chosen : stated;
      List<String> seen =
          MuellerFeatures.of(at(nm, sets, "\"wavelengths\""), options.namesFor(sets.get(0)), 1)
              .metadata()
              .channelNames();
      return new PixelInput(
          set,
          ofPixels(List.copyOf(seen.subList(0, seen.size() - 1)), null, false, null),
          nm,
          MuellerGround.DIM);
    }
    ModelInput all = ModelInput.like(image, 1, 1);
    ModelInput bands =
        chosen.length == 0
            ? ofPixels(all.channels(), all.wavelengthsNm(), all.counts(), all.quantity())
            : ofPixels(
                Arrays.stream(chosen).mapToObj(nm -> Channel.at(nm).name()).toList(),
                chosen,
                all.counts(),
                all.quantity());
    return new PixelInput(set, bands, new double[0], 0);
  }

  public static PixelInput of(ModelCard card) {
    PixelCard pixels = requireNonNull(card.pixels());
    return new PixelInput(
        pixels.features(), card.input(), pixels.illuminationNm(), pixels.dimmest());
  }

  /**
   * An image as it is seen with no model at all: its ground alone, on cells of a few micrometres.
   */
  public static ModelImage groundOf(Cube image) {
    if (MuellerImages.areIn(image)) {
      Cube m00 = MuellerFeatures.brightness(MuellerImages.intensities(image));
      return new ModelImage(
          m00,
          0,
          1,
          cellSide(image),
          new MuellerGround(MuellerGround.DIM, cellSide(image) > 1),
          new double[0]);
    }
    Cube values = Levels.relativeToWhite(image);
    double bySize = (double) Math.min(image.width(), image.height()) / LEAST_GROUND_CELLS;
    double pixelSizeUm = image.metadata().pixelSizeUm();
    double wanted = Double.isNaN(pixelSizeUm) ? USUAL_GROUND_CELL_PX : GROUND_CELL_UM / pixelSizeUm;
    return new ModelImage(
        Colors.projection(image.metadata()).applyUnlimited(values),
        0,
        1,
        (int) Math.max(1, Math.min(bySize, wanted)),
        Ground.of(image.metadata()),
        new double[0]);
  }

  public List<String> names() {
    return bands.channels();
  }

  /**
   * Checks an image, and works out its features lazily.
   *
   * @param model what messages call the model
   */
  public ModelImage fit(Cube image, String model) {
    if (set.isMueller()) {
      return ofMatrices(image, model, 1, cellSide(image));
    }
    FittedImage fitted = bands.fit(image, model);
    Cube colors =
        Colors.projection(fitted.stored())
            .applyUnlimited(
                bands.quantity() == null ? Levels.clipped(fitted.values()) : fitted.values());
    Cube seen = Concatenation.of(List.of(bandsOf(fitted), colors));
    return new ModelImage(
        seen, names().size(), 1, cellSide(image), Ground.of(fitted.stored()), new double[0]);
  }

  /** The same for a Mueller image, whose pixels are first binned by {@code step}. */
  public ModelImage ofMatrices(Cube image, String model, double step, int cellSide) {
    List<Cube> sets = at(illuminationNm, MuellerImages.sets(image), model);
    Cube seen = MuellerFeatures.of(sets, Wavelengths.plainNames(names()), step);
    if (seen.channelCount() != names().size() + 1) {
      throw new BadInputException(
          "%s has another number of wavelengths than %s.".formatted(image.name(), model));
    }
    return new ModelImage(
        set == FeatureSet.INVARIANT ? MuellerFeatures.withRetardanceDefined(seen) : seen,
        names().size(),
        step,
        cellSide,
        new MuellerGround(dimmest, step * cellSide > 1),
        new double[0]);
  }

  private static int cellSide(Cube image) {
    return (int) Math.ceil(Math.sqrt((double) image.pixelCount() / MOST_CELLS));
  }

  /**
   * The matrices at some wavelengths. Where either side states none, all of them.
   *
   * @param wanter what messages say wants them
   */
  private static List<Cube> at(double[] wavelengthsNm, List<Cube> sets, String wanter) {
    if (wavelengthsNm.length == 0 || Double.isNaN(Wavelengths.of(sets.get(0).metadata()))) {
      return sets;
    }
    List<Cube> chosen = new ArrayList<>();
    for (double nm : wavelengthsNm) {
      chosen.add(
          Wavelengths.find(sets, nm)
              .orElseThrow(
                  () ->
                      new BadInputException(
                          "%s has no matrices at %s nm, which %s needs."
                              .formatted(sets.get(0).name(), Numbers.format(nm), wanter))));
    }
    return chosen;
  }

  /** A gap in a spectrum is filled from the bands beside it; other channels have no neighbours. */
  private Cube bandsOf(FittedImage image) {
    Cube values = image.values();
    return values.metadata().hasWavelengths()
        ? new Projection(names().stream().map(Channel::named).toList(), image.bands())
            .applyUnlimited(values)
        : values.select(values.metadata().usableChannels());
  }

  /** The size of a pixel is left out, since it makes no difference to one pixel. */
  private static ModelInput ofPixels(
      List<String> names, double @Nullable [] nm, boolean counts, @Nullable String quantity) {
    return new ModelInput(names, nm, null, counts, 1, 1, true, quantity);
  }
}
