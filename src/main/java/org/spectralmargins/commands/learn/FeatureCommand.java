package org.spectralmargins.commands.learn;

import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.commands.api.ReadingCommand;
import org.spectralmargins.commands.api.Session;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.WavelengthList;
import org.spectralmargins.learn.ClassifierKind;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.pixels.PixelKind;
import org.spectralmargins.learn.pixels.PixelOptions;

/** A command that reads labelled pixels, with the keys that choose their features. */
abstract class FeatureCommand extends ReadingCommand {

  @Parameter(
      label = "Features of a pixel",
      description =
          "For tree, mlp and cnn1d. Of a Mueller image: the sets invariant, diagonal, all and"
              + " derived, or elements and maps, such as \"m11 m22 depolarization\". Auto is"
              + " invariant, which no turn of the specimen changes, or the bands of a cube.",
      persist = false)
  private String features = "auto";

  @Parameter(
      label = "Most pixels",
      description = "Where more are labelled, so many are drawn at random.",
      min = "100",
      max = "10000000",
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private int pixels = PixelOptions.DEFAULT_PIXELS;

  @Override
  protected final boolean mayChooseWavelengths() {
    return true;
  }

  PixelOptions pixelOptions(int depth, Session session, Dataset slides) {
    return new PixelOptions(featureNames(), chosenWavelengths(session, slides), pixels, depth);
  }

  /** The kind with these keys, which are refused where they would have no effect. */
  ClassifierKind configure(ClassifierKind kind, int depth, Session session, Dataset slides) {
    if (kind instanceof PixelKind pixelKind) {
      return new PixelKind(pixelKind.method(), pixelOptions(depth, session, slides));
    }
    if (!featureNames().isEmpty() || chosenWavelengths(session, slides).length > 0) {
      throw new BadInputException(
          "\"features\", and a choice among an image's \"wavelengths\", are for tree, mlp and cnn1d, not for %s."
              .formatted(kind.key()));
    }
    return kind;
  }

  private List<String> featureNames() {
    return Stream.of(features.toLowerCase(Locale.ROOT).split("[\\s,;]+"))
        .filter(word -> !word.isEmpty() && !word.equals("auto"))
        .toList();
  }

  /** None if they are all that the first slide has, or was given. */
  private static double[] chosenWavelengths(Session session, Dataset slides) {
    WavelengthList given = session.reading().wavelengths();
    return given == null || given.agreeWith(slides.slides().get(0).image().metadata())
        ? new double[0]
        : given.listed();
  }

  static OptionalInt optional(@Nullable Integer value) {
    return value == null ? OptionalInt.empty() : OptionalInt.of(value);
  }
}
