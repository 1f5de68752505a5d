package org.spectralmargins.learn.pixels;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.learn.model.FeatureSet;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.ModelInput;
import org.spectralmargins.learn.model.PixelCard;

/**
 * The features that a classifier of pixels takes, and how to get them from an image.
 *
 * @param bands names the features, and for a cube gives their wavelengths
 * @param illuminationNm as in {@link PixelCard}
 */
public record PixelInput(FeatureSet set, ModelInput bands, double[] illuminationNm) {

  /** The features that the options choose from an image. */
  static PixelInput like(Cube image, PixelOptions options) {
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
      Cube features = MuellerImage.of(MuellerSets.at(nm, image, "\"wavelengths\""), set).features();
      return new PixelInput(set, ofPixels(features.metadata().channelNames(), null, false), nm);
    }
    ModelInput all = ModelInput.like(image, 1, 1);
    ModelInput bands =
        chosen.length == 0
            ? ofPixels(all.channels(), all.wavelengthsNm(), all.counts())
            : ofPixels(
                Arrays.stream(chosen).mapToObj(nm -> Channel.at(nm).name()).toList(),
                chosen,
                all.counts());
    return new PixelInput(set, bands, new double[0]);
  }

  public static PixelInput of(ModelCard card) {
    PixelCard pixels = requireNonNull(card.pixels());
    return new PixelInput(pixels.features(), card.input(), pixels.illuminationNm());
  }

  public List<String> names() {
    return bands.channels();
  }

  /**
   * Checks an image, and works out its features lazily.
   *
   * @param model what messages call the model
   */
  public PixelImage fit(Cube image, String model) {
    if (!set.isMueller()) {
      return new BandImage(bands.fit(image, model), names());
    }
    PixelImage mueller = MuellerImage.of(MuellerSets.at(illuminationNm, image, model), set);
    if (mueller.features().channelCount() != names().size()) {
      throw new BadInputException(
          "%s has another number of wavelengths than %s.".formatted(image.name(), model));
    }
    return mueller;
  }

  /** The size of a pixel is left out, since it makes no difference to one pixel. */
  private static ModelInput ofPixels(List<String> names, double @Nullable [] nm, boolean counts) {
    return new ModelInput(names, nm, null, counts, 1, 1, true);
  }
}
