package org.spectralmargins.io;

import java.io.File;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.io.envi.EnviFile;
import org.spectralmargins.io.polarimetry.ElementOrder;
import org.spectralmargins.io.polarimetry.MuellerImages;
import org.spectralmargins.io.polarimetry.NumberTable;
import org.spectralmargins.polarimetry.Wavelengths;

/**
 * The value of a {@code wavelengths} key.
 *
 * @param isSpan whether the two values are just the ends, with the bands evenly between them
 */
public record WavelengthList(List<Double> nm, boolean isSpan) implements Serializable {
  private static final String NUMBER = "(\\d+(?:\\.\\d+)?)";
  private static final Pattern RANGE =
      Pattern.compile("(?i)%s *(?:-|\u2013|to) *%<s *(?:nm)?(?: *: *%<s)?".formatted(NUMBER));
  private static final double TOLERANCE_NM = 0.5;

  /** No camera works below this, so smaller numbers in a file are micrometres. */
  private static final double LEAST_NM = 100;

  /** A list, a range with or without its step, or a file of which {@code onRead} hears. */
  public static WavelengthList parse(String text, Consumer<Path> onRead) {
    Matcher range = RANGE.matcher(text);
    if (range.matches()) {
      double from = Double.parseDouble(range.group(1));
      double to = Double.parseDouble(range.group(2));
      double steps =
          range.group(3) == null ? 1 : Math.abs(to - from) / Double.parseDouble(range.group(3));
      boolean isWhole = steps <= Limits.BANDS && Math.abs(steps - Math.rint(steps)) < 1e-6;
      return checked(
          isWhole ? spread(from, to, (int) Math.rint(steps) + 1) : new double[0],
          range.group(3) == null,
          text);
    }
    if (!new File(text).isFile()) {
      return checked(
          Stream.of(text.replaceAll("(?i)\\s*nm", "").split("[\\s,;]+"))
              .mapToDouble(Numbers::parse)
              .toArray(),
          false,
          text);
    }
    Path file = Path.of(text);
    onRead.accept(file);
    return checked(inNanometres(read(file)), false, text);
  }

  public static double[] inNanometres(double[] values) {
    double factor = Arrays.stream(values).allMatch(value -> value < LEAST_NM) ? 1000 : 1;
    return Arrays.stream(values).map(value -> Numbers.round(factor * value)).toArray();
  }

  /** 0 for a span. */
  int count() {
    return isSpan ? 0 : nm.size();
  }

  /** Each of them. A span does not say how many there are. */
  public double[] listed() {
    if (isSpan) {
      throw new BadInputException(
          "\"wavelengths\" needs a list here, or a range with its step, such as 450-650:50.");
    }
    return values(nm.size());
  }

  /** Whether they are an image's own. Several channels may share each. */
  public boolean agreeWith(Metadata image) {
    double[] own =
        image.hasWavelengths()
            ? Arrays.stream(image.wavelengthsNm()).distinct().toArray()
            : new double[] {Wavelengths.of(image)};
    double[] given = values(own.length);
    return own.length == given.length
        && IntStream.range(0, own.length)
            .allMatch(i -> Math.abs(own[i] - given[i]) <= TOLERANCE_NM);
  }

  /** One for each band, or for each Mueller matrix. */
  Cube givenTo(Cube cube) {
    int channels = cube.channelCount();
    double[] given = values(channels);
    int size = MuellerImages.setSize(cube);
    if (channels == size * given.length) {
      List<Cube> sets = Wavelengths.split(cube, size);
      return Wavelengths.join(
          IntStream.range(0, given.length)
              .mapToObj(
                  i -> sets.get(i).withMetadata(Wavelengths.at(given[i], sets.get(i).metadata())))
              .toList());
    }
    if (channels != given.length) {
      throw new BadInputException(
          "%s has %s bands, but \"wavelengths\" gives %s."
              .formatted(cube.name(), channels, given.length));
    }
    List<Channel> bands =
        IntStream.range(0, channels)
            .mapToObj(
                b -> Channel.at(given[b]).withUsable(cube.metadata().channels().get(b).usable()))
            .toList();
    return cube.withMetadata(ElementOrder.unmarked(cube.metadata()).withChannels(bands));
  }

  private double[] values(int bands) {
    return isSpan
        ? spread(nm.get(0), nm.get(1), bands)
        : nm.stream().mapToDouble(value -> value).toArray();
  }

  private static double[] spread(double from, double to, int count) {
    return IntStream.range(0, count)
        .mapToDouble(i -> Numbers.round(from + (to - from) * i / Math.max(1, count - 1)))
        .toArray();
  }

  private static WavelengthList checked(double[] nm, boolean isSpan, String text) {
    if (nm.length == 0
        || !Arrays.stream(nm).allMatch(value -> value >= LEAST_NM && value < 1e6)
        || Arrays.stream(nm).distinct().count() < nm.length) {
      throw new BadInputException(
          "\"wavelengths\" takes different numbers in nm, such as \"450 550\", a range such as 450-700 or 450-700:10, or a file of them, not \"%s\"."
              .formatted(text));
    }
    return new WavelengthList(Arrays.stream(nm).boxed().toList(), isSpan);
  }

  /**
   * Another cube's, an array's values, one row of a table, or its first column that does not count
   * rows.
   */
  private static double[] read(Path file) {
    if (FileNames.extension(file).equals("hdr")) {
      return EnviFile.of(file).metadata("").wavelengthsNm();
    }
    if (!FileNames.extension(file).matches("csv|tsv|txt|dat|wl|xlsx|")) {
      Cube cube = CubeFiles.open(file);
      if (cube.metadata().hasWavelengths()
          || cube.pixelCount() * cube.channelCount() > Limits.BANDS) {
        return cube.metadata().wavelengthsNm();
      }
      return Arrays.stream(cube.read(cube.bounds()))
          .flatMapToDouble(
              plane ->
                  IntStream.range(0, plane.length).mapToDouble(i -> Numbers.round(plane[i], 7)))
          .toArray();
    }
    // Without this first look, "2,500" would be one number with a decimal comma.
    List<double[]> pairs =
        CsvFile.read(file, row -> !Double.isNaN(row.number(0) + row.number(1))).stream()
            .map(row -> new double[] {row.number(0), row.number(1)})
            .toList();
    List<double[]> rows = areCounted(pairs) ? pairs : NumberTable.numbersIn(file);
    int column = areCounted(rows) ? 1 : 0;
    return rows.size() <= 1
        ? rows.stream().flatMapToDouble(Arrays::stream).toArray()
        : rows.stream()
            .mapToDouble(row -> column < row.length ? row[column] : Double.NaN)
            .toArray();
  }

  private static boolean areCounted(List<double[]> rows) {
    return rows.size() > 1
        && rows.get(0).length > 1
        && rows.get(0)[0] <= 1
        && IntStream.range(0, rows.size()).allMatch(i -> rows.get(i)[0] == rows.get(0)[0] + i);
  }
}
