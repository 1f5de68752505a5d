package org.spectralmargins.io.polarimetry;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.polarimetry.Elements;
import org.spectralmargins.polarimetry.Frame;
import org.spectralmargins.polarimetry.Wavelengths;

/**
 * What a user says of a Mueller image that its file does not. Each part is null where nothing is.
 *
 * @param normalized whether m00 is an intensity by which the other elements are divided already
 */
public record MatrixReading(
    @Nullable ElementOrder order, @Nullable Boolean normalized, @Nullable Frame frame)
    implements Serializable {
  public static final MatrixReading PLAIN = new MatrixReading(null, null, null);

  /** From the values of the keys or of a dataset's cells, where auto and empty say nothing. */
  public static MatrixReading parse(String order, String normalized, String frame) {
    return new MatrixReading(
        choice("order", order, List.of(ElementOrder.values()), ElementOrder::key),
        choice("normalized", normalized, List.of(true, false), String::valueOf),
        choice("frame", frame, List.of(Frame.values()), Frame::key));
  }

  /** With another's parts where this has none. */
  public MatrixReading or(MatrixReading other) {
    return new MatrixReading(
        order == null ? other.order : order,
        normalized == null ? other.normalized : normalized,
        frame == null ? other.frame : frame);
  }

  /** As the cells of a dataset's row. */
  public Map<String, String> cells() {
    Map<String, String> cells = new LinkedHashMap<>();
    Optional.ofNullable(order).ifPresent(given -> cells.put("order", given.key()));
    Optional.ofNullable(normalized).ifPresent(given -> cells.put("normalized", given.toString()));
    Optional.ofNullable(frame).ifPresent(given -> cells.put("frame", given.key()));
    return cells;
  }

  /** An image of which anything is said is a Mueller image, and comes back as we would write it. */
  public Cube apply(Cube image) {
    return equals(PLAIN)
        ? image
        : Wavelengths.join(
            MuellerImages.arranged(image, order, note -> {}).stream().map(this::settle).toList());
  }

  /** The elements of one wavelength, which are row by row, on one scale and in their frame. */
  public Cube settle(Cube set) {
    Cube scaled =
        normalized == null
            ? set
            : MuellerImages.markOneScale(normalized ? Elements.timesM00(set) : set);
    return frame == null ? scaled : frame.adopt(scaled);
  }

  private static <T> @Nullable T choice(
      String key, String word, List<T> choices, Function<T, String> name) {
    if (word.isEmpty() || word.equalsIgnoreCase("auto")) {
      return null;
    }
    return choices.stream()
        .filter(choice -> name.apply(choice).equalsIgnoreCase(word))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "\"%s\" takes auto, %s, not \"%s\"."
                        .formatted(
                            key,
                            choices.stream().map(name).collect(Collectors.joining(" or ")),
                            word)));
  }
}
