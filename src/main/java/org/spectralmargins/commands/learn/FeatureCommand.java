package org.spectralmargins.commands.learn;

import java.util.Arrays;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.spectralmargins.commands.api.MarginsCommand;
import org.spectralmargins.commands.api.Option;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.learn.ClassifierKind;
import org.spectralmargins.learn.model.FeatureSet;
import org.spectralmargins.learn.pixels.PixelKind;
import org.spectralmargins.learn.pixels.PixelOptions;
import org.spectralmargins.polarimetry.Wavelengths;

/** A command that reads labelled pixels, with the keys that choose their features. */
abstract class FeatureCommand extends MarginsCommand {
  static final String DEPTH = "For tree: the most questions on the way to a leaf.";

  @Parameter(
      label = "Features of a pixel",
      description =
          "For tree, mlp and cnn1d. A Mueller image gives its diagonal, all 16 elements, or derived"
              + " maps: retardance and three eigenvalues. Auto is all, or the bands of a cube.",
      choices = {"auto", "diagonal", "all", "derived", "bands"},
      persist = false)
  private String features = "auto";

  @Parameter(
      label = "Wavelengths (nm)",
      description = "Those to take a pixel's features at, such as \"450 550\". By default all.",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private @Nullable String wavelengths;

  @Parameter(
      label = "Most pixels",
      description = "Where more are labelled, so many are drawn at random.",
      min = "100",
      max = "10000000",
      persist = false,
      attrs = @Attr(name = Option.RARE))
  private int pixels = PixelOptions.DEFAULT_PIXELS;

  PixelOptions pixelOptions(int depth) {
    return new PixelOptions(
        Arrays.stream(FeatureSet.values()).filter(set -> set.key().equals(features)).findFirst(),
        Wavelengths.parse(wavelengths),
        pixels,
        depth);
  }

  /** The kind with these keys, which are refused where they would have no effect. */
  ClassifierKind configure(ClassifierKind kind, int depth) {
    if (kind instanceof PixelKind pixelKind) {
      return new PixelKind(pixelKind.method(), pixelOptions(depth));
    }
    if (!features.equals("auto") || wavelengths != null) {
      throw new BadInputException(
          "\"features\" and \"wavelengths\" are for tree, mlp and cnn1d, not for %s."
              .formatted(kind.key()));
    }
    return kind;
  }

  static OptionalInt optional(@Nullable Integer value) {
    return value == null ? OptionalInt.empty() : OptionalInt.of(value);
  }
}
