package org.spectralmargins.io.labels;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Numbers;

/**
 * The size of an image.
 *
 * @param pixelSizeUm NaN where unknown
 */
public record Extent(int width, int height, double pixelSizeUm) {
  public static Extent of(Cube cube) {
    return new Extent(cube.width(), cube.height(), cube.metadata().pixelSizeUm());
  }

  /** The unit of measurements: millimetres, or pixels where their size is unknown. */
  public String unit() {
    return Double.isNaN(pixelSizeUm) ? "px" : "mm";
  }

  /** The side of a pixel in {@link #unit()}. */
  public double pixelLength() {
    return Double.isNaN(pixelSizeUm) ? 1 : pixelSizeUm / 1000;
  }

  /** As it is stored beside outlines, such as "2000 2000 0.556". */
  String format() {
    return width + " " + height + " " + Numbers.format(pixelSizeUm);
  }

  static Optional<Extent> parse(@Nullable String text) {
    if (text == null || !text.matches("[1-9]\\d{0,8} [1-9]\\d{0,8} (NaN|\\d+(\\.\\d+)?)")) {
      return Optional.empty();
    }
    String[] parts = text.split(" ", 3);
    return Optional.of(
        new Extent(
            Integer.parseInt(parts[0]), Integer.parseInt(parts[1]), Double.parseDouble(parts[2])));
  }
}
