package org.spectralmargins.io;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One image in a file, written as {@code slide.czi#series=2#resolution=3}, {@code scan.mat#cube} or
 * {@code 550.cod#width=640}.
 *
 * @param series from 1, or 0 where none is named
 * @param resolution from 1, the finest
 * @param width of a file that states no size, or 0
 * @param variable the array's name; empty for the only one that fits
 */
public record ImageAddress(Path file, int series, int resolution, int width, String variable) {
  private static final Pattern NUMBERED =
      Pattern.compile(
          "(?is)(.+?)(?:#series=([1-9]\\d{0,5}))?(?:#resolution=([1-9]\\d?))?(?:#width=([1-9]\\d{0,6}))?");
  private static final Pattern VARIABLE =
      Pattern.compile("(?is)(.*?\\.(?:mat|npz|h5|hdf5?|he5|nc))#(.+)");

  public static ImageAddress of(Path name) {
    Matcher array = VARIABLE.matcher(name.toString());
    Matcher parts = NUMBERED.matcher(FileNames.name(name));
    if (array.matches() && !Files.exists(name)) {
      return new ImageAddress(
          Path.of(array.group(1)),
          0,
          1,
          0,
          array.group(2).replace('\\', '/').replaceFirst("^/", ""));
    }
    if (!parts.matches() || parts.end(1) == parts.end() || Files.exists(name)) {
      return new ImageAddress(name, 0, 1, 0, "");
    }
    return new ImageAddress(
        name.resolveSibling(parts.group(1)),
        Integer.parseInt(Objects.toString(parts.group(2), "0")),
        Integer.parseInt(Objects.toString(parts.group(3), "1")),
        Integer.parseInt(Objects.toString(parts.group(4), "0")),
        "");
  }

  /** Whether it names no series or resolution. */
  public boolean isPlain() {
    return series == 0 && resolution == 1;
  }

  public String name() {
    return FileNames.name(file)
        + (series == 0 ? "" : " series " + series)
        + (resolution == 1 ? "" : " resolution " + resolution);
  }
}
