package org.spectralmargins.learn.pixels;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.polarimetry.MuellerImages;
import org.spectralmargins.learn.model.FeatureSet;
import org.spectralmargins.learn.pixels.method.PixelMethod;

/**
 * The user's choices for a classifier of pixels.
 *
 * @param features names of sets, elements and maps; none for what does not depend on the angle of a
 *     Mueller image, and for the bands of any other
 * @param wavelengthsNm none for all that the first image has
 * @param mostPixels beyond so many, the labelled pixels are sampled
 */
public record PixelOptions(
    List<String> features, double[] wavelengthsNm, int mostPixels, int depth) {
  /** A little more than the published study had. */
  public static final int DEFAULT_PIXELS = 250_000;

  public static final PixelOptions DEFAULTS =
      new PixelOptions(List.of(), new double[0], DEFAULT_PIXELS, PixelMethod.PUBLISHED_DEPTH);

  /** With the elements of a Mueller image, unless other features are chosen. */
  public PixelOptions orElementsOf(Cube image) {
    return features.isEmpty() && MuellerImages.areIn(image)
        ? new PixelOptions(List.of(FeatureSet.ALL.key()), wavelengthsNm, mostPixels, depth)
        : this;
  }

  FeatureSet setFor(Cube image) {
    if (features.isEmpty()) {
      return MuellerImages.areIn(image) ? FeatureSet.INVARIANT : FeatureSet.BANDS;
    }
    return FeatureSet.named(String.join(" ", features)).orElse(FeatureSet.CHOSEN);
  }

  /** The features of one wavelength of some matrices. An angle's name may lack its unit. */
  List<String> namesFor(Cube matrices) {
    List<String> offered = MuellerFeatures.offered(matrices);
    List<String> names = new ArrayList<>();
    for (String word : features.isEmpty() ? List.of(FeatureSet.INVARIANT.key()) : features) {
      Optional<FeatureSet> set = FeatureSet.named(word).filter(FeatureSet::isMueller);
      if (set.isPresent()) {
        names.addAll(MuellerFeatures.names(set.get(), matrices));
      } else if (offered.contains(word) || offered.contains(word + "_deg")) {
        names.add(offered.contains(word) ? word : word + "_deg");
      } else {
        throw new BadInputException(
            "%s has no feature \"%s\"; it has the sets invariant, diagonal, all and derived, and %s."
                .formatted(
                    matrices.name(),
                    word,
                    offered.stream()
                        .filter(name -> !name.contains("."))
                        .collect(Collectors.joining(", "))));
      }
    }
    return names.stream().distinct().toList();
  }
}
