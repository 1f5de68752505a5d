package org.spectralmargins.io.ome;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.spectralmargins.io.FileNames;

/**
 * One image in a file, written as {@code slide.czi#series=2#resolution=3}.
 *
 * @param series from 1, or 0 where none is named
 * @param resolution from 1, the finest
 */
public record ImageAddress(Path file, int series, int resolution) {
  private static final Pattern SUFFIX =
      Pattern.compile("(?is)(.+?)(?:#series=([1-9]\\d{0,5}))?(?:#resolution=([1-9]\\d?))?");

  public static ImageAddress of(Path name) {
    Matcher parts = SUFFIX.matcher(FileNames.name(name));
    if (!parts.matches() || parts.end(1) == parts.end() || Files.exists(name)) {
      return new ImageAddress(name, 0, 1);
    }
    return new ImageAddress(
        name.resolveSibling(parts.group(1)),
        Integer.parseInt(Objects.toString(parts.group(2), "0")),
        Integer.parseInt(Objects.toString(parts.group(3), "1")));
  }

  public boolean isPlain() {
    return series == 0 && resolution == 1;
  }

  String name() {
    return FileNames.name(file)
        + (series == 0 ? "" : " series " + series)
        + (resolution == 1 ? "" : " resolution " + resolution);
  }
}
