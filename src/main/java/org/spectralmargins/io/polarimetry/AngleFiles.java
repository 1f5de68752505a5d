package org.spectralmargins.io.polarimetry;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Concatenation;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Limits;

/**
 * Files of one frame each, whose names hold the generator's angle at {g} and the analyser's at {a}.
 *
 * @param generatorDeg one for each file; none if the names do not hold it
 * @param analyzerDeg likewise
 */
public record AngleFiles(List<Path> files, double[] generatorDeg, double[] analyzerDeg) {
  private static final Pattern PLACE = Pattern.compile("\\{([ga])}");

  /** A file's name may spell the minus as m, and the decimal point as p or as a comma. */
  private static final String ANGLE = "[-+m]?\\d+(?:[.,p]\\d+)?";

  public static boolean isPattern(Path name) {
    return PLACE.matcher(name.toString()).find();
  }

  /** The files that fit a pattern, by the analyser's angle and then by the generator's. */
  public static AngleFiles of(Path pattern) {
    String name = FileNames.name(pattern);
    List<String> keys = PLACE.matcher(name).results().map(place -> place.group(1)).toList();
    if (keys.size() != Set.copyOf(keys).size()
        || PLACE.matcher(pattern.toString()).results().count() != keys.size()) {
      throw new BadInputException(
          pattern
              + " may hold {g} and {a} once each, in the name of the files and not of a folder.");
    }
    Pattern fitting =
        Pattern.compile(
            PLACE
                .matcher(Pattern.quote(name))
                .replaceAll(
                    place ->
                        Matcher.quoteReplacement("\\E(?<" + place.group(1) + ">" + ANGLE + ")\\Q")),
            Pattern.CASE_INSENSITIVE);
    ToDoubleBiFunction<Path, String> angle =
        (file, key) -> {
          Matcher parts = fitting.matcher(FileNames.name(file));
          return parts.matches() && keys.contains(key)
              ? Numbers.parse(
                  parts.group(key).toLowerCase(Locale.ROOT).replace('m', '-').replace('p', '.'))
              : 0;
        };
    List<Path> files =
        FileNames.list(pattern.toAbsolutePath().resolveSibling("")).stream()
            .filter(file -> fitting.matcher(FileNames.name(file)).matches())
            .sorted(
                Comparator.comparingDouble((Path file) -> angle.applyAsDouble(file, "a"))
                    .thenComparingDouble(file -> angle.applyAsDouble(file, "g")))
            .toList();
    if (files.isEmpty()) {
      throw new BadInputException("No file is named like " + pattern + ", with angles in degrees.");
    }
    Limits.requireShape(pattern, 1, 1, files.size());
    Function<String, double[]> angles =
        key ->
            files.stream()
                .filter(file -> keys.contains(key))
                .mapToDouble(file -> angle.applyAsDouble(file, key))
                .toArray();
    return new AngleFiles(files, angles.apply("g"), angles.apply("a"));
  }

  /** The frames as they are stored. */
  public Cube open() {
    List<Cube> frames = files.stream().map(FileSeries::plane).toList();
    for (Cube frame : frames) {
      if (frame.channelCount() != 1
          || !frame.metadata().encoding().equals(frames.get(0).metadata().encoding())) {
        throw new BadInputException(
            "%s is not one grey frame of the same type as the others.".formatted(frame.name()));
      }
    }
    Cube stack = Concatenation.of(frames);
    return stack.withMetadata(stack.metadata().withChannels(Channel.allNumbered(files.size())));
  }
}
