package org.spectralmargins.io.polarimetry;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.SparseSample;
import org.spectralmargins.polarimetry.Frame;
import org.spectralmargins.polarimetry.MatrixShape;
import org.spectralmargins.polarimetry.Symptoms;
import org.spectralmargins.polarimetry.Wavelengths;

/**
 * Finds the matrices in an image, as one cube for each wavelength with the channels of a {@link
 * MatrixShape}. Whatever takes an image's channels for matrices gets them here.
 */
public final class MuellerImages {
  private static final String DIVIDED = "divided by m00";

  static final Pattern ELEMENT = Pattern.compile("(?i)(.*[\\W_])?m+[_ ]?\\d[_ ,]?\\d(\\.\\w+)?");

  /** With e for a format that gives each element its place, but not its meaning. */
  private static final Pattern UNNAMED =
      Pattern.compile("(?i)([\\d.]+ nm|set \\d+)? ?(band|channel|slice|e)?\\W*\\d*");

  private static final Pattern INTENSITY = Pattern.compile("(.* )?b\\d\\d");

  private MuellerImages() {}

  /** By the channels' names or, without any, by signed values of which the first is the largest. */
  public static boolean areIn(Cube image) {
    if (!mayBeIn(image)) {
      return false;
    }
    if (isNamed(image, ELEMENT)) {
      return true;
    }
    int size = setSize(image);
    if (image.metadata().quantity().isPresent()
        || (size < 16 && ElementOrder.statedColumns(image).isEmpty())) {
      return false;
    }
    SparseSample sample =
        new SparseSample(image.values().select(IntStream.range(0, size).toArray()), 64);
    double largest =
        IntStream.range(1, size)
            .mapToDouble(k -> Math.abs(sample.quantile(k, 0.5)))
            .max()
            .orElseThrow();
    // Elements that are divided by m00 may be larger than it, but not than 1.
    boolean mayBeDivided = largest <= 1 && sample.quantile(0, 0.1) > 0 && hasDiagonal(sample, size);
    return IntStream.range(1, size).anyMatch(k -> sample.quantile(k, 0.1) < 0)
        && (largest <= sample.quantile(0, 0.5) || mayBeDivided)
        && (image.channelCount() == size || hasDiagonal(sample, size));
  }

  /** The matrices of an image that must hold some, after {@link #checked}. */
  public static List<Cube> sets(Cube image) {
    if (!mayBeIn(image)) {
      throw new BadInputException(
          "%s is not a Mueller image, which has the channels m00 to m33 for each wavelength."
              .formatted(image.name()));
    }
    return checked(arranged(image, null, note -> {}), note -> {});
  }

  /** Their m00 alone, which neither order, scale nor frame changes. */
  public static List<Cube> intensities(Cube image) {
    return arranged(image, ElementOrder.ROW_MAJOR, note -> {}).stream()
        .map(set -> set.select(0))
        .toList();
  }

  /** Takes any channels for matrices, and puts them row by row. */
  public static List<Cube> arranged(
      Cube image, @Nullable ElementOrder order, Consumer<String> notes) {
    if (isNamed(image, INTENSITY)) {
      throw new BadInputException(
          image.name()
              + " is not a Mueller image but intensities; run Build Mueller Matrix first.");
    }
    List<Cube> sets = new ArrayList<>();
    for (Cube set : Wavelengths.split(image.values(), setSize(image))) {
      MatrixShape shape = shapeOf(set);
      Cube byRows = ElementOrder.arrange(set, shape.columns(), order, notes);
      sets.add(shape.name(byRows.withMetadata(ElementOrder.unmarked(byRows.metadata()))));
    }
    return sets;
  }

  /** Refuses what looks mirrored or divided by m00, unless the file or the user has said so. */
  public static List<Cube> checked(List<Cube> sets, Consumer<String> notes) {
    Cube first = sets.get(0);
    Optional<Frame> frame = Frame.of(first.metadata());
    List<Symptoms> symptoms = sets.stream().map(Symptoms::new).toList();
    if (!hasOneScale(first) && symptoms.stream().anyMatch(Symptoms::looksDivided)) {
      throw new BadInputException(
          "In %s m00 is an intensity, but the other elements look divided by it; set \"normalized\" to true or false."
              .formatted(first.name()));
    }
    if (symptoms.stream().allMatch(Symptoms::looksMirrored)) {
      if (frame.isEmpty()) {
        throw new BadInputException(
            "%s states no frame and looks mirrored throughout; set \"frame\" to mirror to correct backscatter, or to as-measured."
                .formatted(first.name()));
      }
      notes.accept(
          "%s looks mirrored throughout in the frame %s. Unless it retards by about half a wave, its retardance reads as 180 degrees minus the truth."
              .formatted(first.name(), frame.get().key()));
    }
    return sets;
  }

  /** States that all elements are in the units of m00. */
  public static Cube markOneScale(Cube image) {
    return image.withMetadata(image.metadata().withProperty(DIVIDED, "false"));
  }

  public static boolean hasOneScale(Cube image) {
    return "false".equals(image.metadata().properties().get(DIVIDED));
  }

  /** The channels of one wavelength: 16, unless the names or the format tell of fewer. */
  public static int setSize(Cube image) {
    int named = Wavelengths.plainNames(image.metadata().channelNames()).size();
    boolean tells =
        isNamed(image, ELEMENT)
            || ElementOrder.statedColumns(image).isPresent()
            || image.channelCount() == 9;
    return tells && (named == 9 || named == 12) ? named : 16;
  }

  private static boolean mayBeIn(Cube image) {
    int size = setSize(image);
    return image.channelCount() % size == 0
        && (isNamed(image, ELEMENT)
            || (isNamed(image, UNNAMED)
                && (!image.metadata().hasWavelengths()
                    || Wavelengths.channelsPerSet(image.metadata(), 1) == size)));
  }

  /** Whether m11 stands out as it does in most matrices, and in few other signed channels. */
  private static boolean hasDiagonal(SparseSample sample, int size) {
    float m11 = sample.quantile(size == 16 ? 5 : 4, 0.5);
    return IntStream.of(1, 2).allMatch(k -> 2 * Math.abs(sample.quantile(k, 0.5)) < m11);
  }

  private static MatrixShape shapeOf(Cube set) {
    List<MatrixShape> sized =
        MatrixShape.ALL.stream().filter(shape -> shape.size() == set.channelCount()).toList();
    return sized.stream()
        .filter(shape -> ElementOrder.byNames(set, shape.columns()).isPresent())
        .findFirst()
        .orElse(sized.get(0));
  }

  private static boolean isNamed(Cube image, Pattern name) {
    return image.metadata().channels().stream().allMatch(c -> name.matcher(c.name()).matches());
  }
}
