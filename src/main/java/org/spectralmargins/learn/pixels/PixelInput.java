package org.spectralmargins.learn.pixels;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Concatenation;
import org.spectralmargins.image.Cube;
import org.spectralmargins.learn.model.FeatureSet;
import org.spectralmargins.learn.model.FittedImage;
import org.spectralmargins.learn.model.Ground;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.ModelImage;
import org.spectralmargins.learn.model.ModelInput;
import org.spectralmargins.learn.model.PixelCard;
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
    FeatureSet set =
        options
            .features()
            .orElseGet(() -> MuellerSets.areIn(image) ? FeatureSet.ALL : FeatureSet.BANDS);
    double[] chosen = Arrays.stream(options.wavelengthsNm()).sorted().toArray();
    if (set.isMueller()) {
      double[] stated = MuellerSets.wavelengthsNm(image);
      if (chosen.length > 0 && stated.length == 0) {
        throw new BadInputException(image.name() + " states no wavelengths to choose from.");
      }
      double[] nm = chosen.length > 0 ? chosen : stated;
      List<String> seen =
          MuellerFeatures.of(MuellerSets.at(nm, image, "\"wavelengths\""), set)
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
    if (MuellerSets.areIn(image)) {
      return like(image, PixelOptions.DEFAULTS).fit(image, "");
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
    int cellSide = (int) Math.ceil(Math.sqrt((double) image.pixelCount() / MOST_CELLS));
    if (!set.isMueller()) {
      FittedImage fitted = bands.fit(image, model);
      Cube colors =
          Colors.projection(fitted.stored())
              .applyUnlimited(
                  bands.quantity() == null ? Levels.clipped(fitted.values()) : fitted.values());
      Cube seen = Concatenation.of(List.of(bandsOf(fitted), colors));
      return new ModelImage(
          seen, names().size(), 1, cellSide, Ground.of(fitted.stored()), new double[0]);
    }
    Cube seen = MuellerFeatures.of(MuellerSets.at(illuminationNm, image, model), set);
    if (seen.channelCount() != names().size() + 1) {
      throw new BadInputException(
          "%s has another number of wavelengths than %s.".formatted(image.name(), model));
    }
    return new ModelImage(
        seen, names().size(), 1, cellSide, new MuellerGround(dimmest), new double[0]);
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
