package org.spectralmargins.io;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Concatenation;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.polarimetry.FileSeries;
import org.spectralmargins.io.scan.ScanFolder;
import org.spectralmargins.spectral.FlatField;

/**
 * A folder that is one image: a scan, a Specim capture, a series of 16 files, or a file for each
 * band.
 */
public final class ImageFolder {
  private static final Pattern NUMBER = Pattern.compile("\\d+(?:\\.\\d+)?");
  private static final String WHITE = "WHITEREF_";
  private static final String DARK = "DARKREF_";

  /** A number in a file's name is a wavelength only within the range of cameras. */
  private static final double LEAST_NM = 190;

  private static final double MOST_NM = 20_000;

  private ImageFolder() {}

  static Cube open(Path folder) {
    Optional<ScanFolder> scan = ScanFolder.at(folder);
    if (scan.isPresent()) {
      return scan.get().open();
    }
    List<Path> capture = capture(folder);
    if (!capture.isEmpty()) {
      Cube dark = capture.size() > 2 ? CubeFiles.open(capture.get(2)) : null;
      Cube cube =
          new FlatField(CubeFiles.open(capture.get(0)), CubeFiles.open(capture.get(1)), dark)
              .transmittance();
      return cube.withMetadata(
          cube.metadata()
              .withName(name(folder))
              .withRemark("%s is calibrated by its own references.".formatted(name(folder))));
    }
    return FileSeries.inFolder(folder).flatMap(FileSeries::open).orElseGet(() -> bands(folder));
  }

  /** Whether it surely is one, and not a folder of slides. */
  public static boolean isOne(Path folder) {
    List<Path> planes = planes(folder);
    return ScanFolder.at(folder).isPresent()
        || isCapture(folder)
        || FileSeries.inFolder(folder).isPresent()
        || (planes.size() > 2
            && planes.stream()
                    .map(file -> FileNames.stem(file).replaceAll("(?i)[\\d.]+ ?_?nm", "@"))
                    .distinct()
                    .count()
                == 1
            && FileNames.stem(planes.get(0)).matches("(?i).*\\d ?_?nm.*"));
  }

  private static boolean isCapture(Path folder) {
    return !capture(folder).isEmpty();
  }

  /** The files that it is made of. */
  static List<Path> parts(Path folder) {
    return ScanFolder.at(folder)
        .map(ScanFolder::parts)
        .or(() -> FileSeries.inFolder(folder))
        .orElseGet(
            () ->
                (isCapture(folder) ? capture(folder) : planes(folder))
                    .stream().flatMap(file -> CubeFiles.parts(file).stream()).toList());
  }

  /** The headers of the cube, its white and perhaps its dark; none if it is no capture. */
  public static List<Path> capture(Path folder) {
    Path inner = Files.isDirectory(folder.resolve("capture")) ? folder.resolve("capture") : folder;
    List<Path> whites =
        FileNames.list(inner).stream()
            .filter(file -> FileNames.name(file).matches(WHITE + ".+\\.hdr"))
            .toList();
    String name = whites.size() == 1 ? FileNames.name(whites.get(0)).substring(WHITE.length()) : "";
    return name.isEmpty() || !Files.exists(inner.resolve(name))
        ? List.of()
        : Stream.of(name, WHITE + name, DARK + name)
            .map(inner::resolve)
            .filter(Files::exists)
            .toList();
  }

  private static List<Path> planes(Path folder) {
    return FileNames.list(folder).stream()
        .filter(file -> !FileNames.name(file).startsWith("."))
        .filter(
            file ->
                Format.of(file)
                    .filter(Set.of(Format.TIFF, Format.PICTURE, Format.NUMPY)::contains)
                    .isPresent())
        .toList();
  }

  /** The files named alike but for their numbers. Any other, such as a preview, is passed over. */
  private static Cube bands(Path folder) {
    List<List<Path>> groups =
        planes(folder).stream()
            .collect(
                Collectors.groupingBy(
                    file ->
                        NUMBER.matcher(FileNames.stem(file)).replaceAll("#")
                            + "."
                            + FileNames.extension(file)))
            .values()
            .stream()
            .filter(group -> group.size() > 1)
            .toList();
    if (groups.size() != 1) {
      throw new BadInputException(
          "%s is a folder, but no scan or capture, and holds %s series of numbered files, one for each band."
              .formatted(folder, groups.isEmpty() ? "no" : groups.size()));
    }
    Limits.requireShape(folder, 1, 1, groups.get(0).size());
    List<Path> files =
        groups.get(0).stream()
            .sorted(Comparator.comparing(ImageFolder::numbers, Arrays::compare))
            .toList();
    double[] nm = wavelengths(files);
    List<Cube> planes = new ArrayList<>();
    for (Path file : files) {
      Cube plane = CubeFiles.open(file);
      if (plane.channelCount() != 1
          || (!planes.isEmpty()
              && !plane.metadata().encoding().equals(planes.get(0).metadata().encoding()))) {
        throw new BadInputException(
            file + " is not one grey band of the same type as the others in its folder.");
      }
      Channel band =
          Double.isNaN(nm[planes.size()])
              ? Channel.numbered(planes.size())
              : Channel.at(nm[planes.size()]);
      planes.add(plane.withMetadata(plane.metadata().withChannels(List.of(band))));
    }
    return Concatenation.of(planes).withName(name(folder));
  }

  /**
   * What stands before "nm", or else the one number that varies and does not just count. NaN if
   * none.
   */
  private static double[] wavelengths(List<Path> files) {
    List<double[]> candidates = new ArrayList<>();
    for (int i = 0; i < numbers(files.get(0)).length; i++) {
      int place = i;
      double[] values = files.stream().mapToDouble(file -> numbers(file)[place]).toArray();
      if (areWavelengths(values)
          && Math.abs(values[values.length - 1] - values[0]) != values.length - 1) {
        candidates.add(values);
      }
    }
    double[] stated =
        files.stream()
            .mapToDouble(file -> Units.channel(FileNames.stem(file)).wavelengthNm())
            .toArray();
    return areWavelengths(stated)
        ? stated
        : candidates.size() == 1
            ? candidates.get(0)
            : files.stream().mapToDouble(file -> Double.NaN).toArray();
  }

  private static boolean areWavelengths(double[] values) {
    return Arrays.stream(values).filter(nm -> nm >= LEAST_NM && nm <= MOST_NM).distinct().count()
        == values.length;
  }

  private static double[] numbers(Path file) {
    return NUMBER
        .matcher(FileNames.stem(file))
        .results()
        .mapToDouble(number -> Double.parseDouble(number.group()))
        .toArray();
  }

  private static String name(Path folder) {
    return FileNames.name(folder.toAbsolutePath().normalize());
  }
}
