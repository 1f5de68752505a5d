package org.spectralmargins.learn.pixels;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.SparseSample;
import org.spectralmargins.io.polarimetry.ElementOrder;
import org.spectralmargins.polarimetry.Wavelengths;

/** Finds the Mueller matrices in an image: 16 channels for each wavelength. */
final class MuellerSets {
  private static final int SIZE = 16;
  private static final Pattern ELEMENT =
      Pattern.compile("(?i)(.*\\W)?m+[_ ]?\\d[_ ,]?\\d(\\.\\w+)?");
  private static final Pattern UNNAMED = Pattern.compile("(?i)(band|channel|slice)?\\W*\\d*");

  private MuellerSets() {}

  /** By the channels' names or, without any, by signed values of which the first is the largest. */
  static boolean areIn(Cube image) {
    if (image.channelCount() != SIZE
        || image.metadata().hasWavelengths()
        || !isNamed(image, UNNAMED)) {
      return image.channelCount() % SIZE == 0 && isNamed(image, ELEMENT);
    }
    SparseSample sample = new SparseSample(image.values(), 64);
    return IntStream.range(1, SIZE).anyMatch(k -> sample.quantile(k, 0.1) < 0)
        && IntStream.range(1, SIZE)
            .allMatch(k -> Math.abs(sample.quantile(k, 0.5)) <= sample.quantile(0, 0.5));
  }

  /** None unless the image states them. */
  static double[] wavelengthsNm(Cube image) {
    return all(image).stream()
        .mapToDouble(set -> Wavelengths.of(set.metadata()))
        .filter(Double::isFinite)
        .toArray();
  }

  /**
   * The matrices at some wavelengths, row by row. Where either side states none, all of them.
   *
   * @param wanter what messages say wants them
   */
  static List<Cube> at(double[] wavelengthsNm, Cube image, String wanter) {
    List<Cube> sets = all(image);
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
                              .formatted(image.name(), Numbers.format(nm), wanter))));
    }
    return chosen;
  }

  private static List<Cube> all(Cube image) {
    if (image.channelCount() % SIZE != 0 || !(isNamed(image, ELEMENT) || isNamed(image, UNNAMED))) {
      throw new BadInputException(
          "%s is not a Mueller image, which has the channels m00 to m33 for each wavelength."
              .formatted(image.name()));
    }
    return Wavelengths.split(image.values(), SIZE).stream()
        .map(set -> isNamed(image, ELEMENT) ? ElementOrder.byNames(set, 4).orElse(set) : set)
        .toList();
  }

  private static boolean isNamed(Cube image, Pattern name) {
    return image.metadata().channels().stream().allMatch(c -> name.matcher(c.name()).matches());
  }
}
