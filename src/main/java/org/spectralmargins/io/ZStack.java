package org.spectralmargins.io;

import ij.util.StringSorter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Concatenation;
import org.spectralmargins.image.Cube;

/**
 * Slices in rising order of height.
 *
 * @param heights in micrometres if every slice's name gives one, as "z-5.3um" does; else its number
 * @param numbers where each slice stood in its file or folder, from 1
 */
public record ZStack(Cube slices, double[] heights, boolean inMicrometres, int[] numbers) {
  private static final Pattern HEIGHT =
      Pattern.compile("(?i)(?<![a-y])z\\s*[=:_]?\\s*([+-]?\\d+(?:\\.\\d+)?)\\s*[u\u00b5]m");

  /** Takes each channel as a slice. */
  public static ZStack of(Cube stack) {
    double[] stated =
        stack.metadata().channels().stream().mapToDouble(c -> height(c.name())).toArray();
    boolean known =
        Arrays.stream(stated).filter(Double::isFinite).distinct().count() == stated.length;
    int[] order =
        IntStream.range(0, stated.length)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> known ? stated[i] : i))
            .mapToInt(i -> i)
            .toArray();
    return new ZStack(
        stack.metadata().isRgb() ? stack : stack.select(order),
        Arrays.stream(order).mapToDouble(i -> known ? stated[i] : i + 1).toArray(),
        known,
        Arrays.stream(order).map(i -> i + 1).toArray());
  }

  /** The pictures in a folder, in the natural order of their names. Of colour, green is used. */
  public static ZStack inFolder(Path folder) {
    String[] names =
        Objects.requireNonNullElse(
            folder.toFile().list((parent, name) -> name.matches("(?i)[^.].*\\.(png|jpe?g|tiff?)")),
            new String[0]);
    List<Cube> slices = new ArrayList<>();
    for (String name : names.length == 0 ? names : StringSorter.sortNumerically(names)) {
      Cube picture = CubeFiles.open(folder.resolve(name));
      Cube slice = picture.metadata().isRgb() ? picture.select(1) : picture;
      if (slice.channelCount() > 1
          || (!slices.isEmpty() && !slice.bounds().equals(slices.get(0).bounds()))) {
        throw new BadInputException(
            folder.resolve(name) + " is not one slice of the same size as the others.");
      }
      slices.add(slice.withMetadata(slice.metadata().withChannels(List.of(Channel.named(name)))));
    }
    if (slices.isEmpty()) {
      throw new BadInputException(folder + " holds no TIFF, PNG or JPEG slices.");
    }
    return of(Concatenation.of(slices).withName(FileNames.name(folder)));
  }

  private static double height(String name) {
    Matcher height = HEIGHT.matcher(name);
    return height.find() ? Double.parseDouble(height.group(1)) + 0.0 : Double.NaN;
  }
}
