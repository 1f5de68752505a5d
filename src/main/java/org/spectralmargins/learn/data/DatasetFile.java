package org.spectralmargins.learn.data;

import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.CsvFile;
import org.spectralmargins.io.Hints;
import org.spectralmargins.io.Reading;
import org.spectralmargins.io.WavelengthList;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.io.polarimetry.MatrixReading;

/** A table with one slide a row. Paths are relative to the table. */
public final class DatasetFile {
  private static final List<String> COLUMNS =
      List.of(
          "image",
          "labels",
          "patient",
          "white",
          "dark",
          "split",
          "class",
          "unlabelled",
          "saturation",
          "wavelengths",
          "mosaic",
          "layout",
          "order",
          "normalized",
          "frame");

  /** Spellings that would otherwise be passed over as the user's own columns. */
  private static final Map<String, String> ALIASES =
      Map.of(
          "label",
          "labels",
          "unlabeled",
          "unlabelled",
          "images",
          "image",
          "patients",
          "patient",
          "normalised",
          "normalized");

  private final Path file;
  private final Reading reading;
  private final Consumer<Path> onRead;
  private final List<String> header;

  private final Map<String, String> patients = new HashMap<>();

  private DatasetFile(Path file, CsvFile.Row header, Reading reading, Consumer<Path> onRead) {
    this.reading = reading;
    this.file = file;
    this.onRead = onRead;
    this.header = names(header);
    for (String column : COLUMNS) {
      if (Collections.frequency(this.header, column) > 1) {
        throw new BadInputException("%s has two columns named \"%s\".".formatted(file, column));
      }
    }
  }

  /**
   * Opens every slide, lazily, and checks it.
   *
   * @param onRead hears of each file that is read
   */
  public static Dataset read(Path file, Consumer<Path> onRead) {
    return read(file, Reading.PLAIN, onRead);
  }

  /** The same, with a reading for the slides whose rows give none. */
  public static Dataset read(Path file, Reading reading, Consumer<Path> onRead) {
    onRead.accept(file);
    List<CsvFile.Row> rows =
        rows(file, List.of("image", "patient"), "columns image, labels and patient");
    DatasetFile reader = new DatasetFile(file, rows.get(0), reading, onRead);
    return new Dataset(
        file.toString(), rows.stream().skip(1).map(row -> reader.at(row, reader::slide)).toList());
  }

  /** Each slide's files with its patient, who may be empty. Nothing is opened but the table. */
  public static Map<SlideFiles, String> list(Path file, Reading reading) {
    List<CsvFile.Row> rows = rows(file, List.of("image"), "column image");
    DatasetFile reader = new DatasetFile(file, rows.get(0), reading, path -> {});
    Map<SlideFiles, String> slides = new LinkedHashMap<>();
    rows.stream()
        .skip(1)
        .forEach(row -> slides.put(reader.at(row, reader::files), reader.cell(row, "patient")));
    return slides;
  }

  /** The names of the columns, ours as we spell them, and then the cells of each slide. */
  public static List<List<String>> cells(Path file) {
    List<CsvFile.Row> rows = rows(file, List.of("image"), "column image");
    List<String> names = names(rows.get(0));
    List<String> header =
        IntStream.range(0, names.size())
            .mapToObj(i -> COLUMNS.contains(names.get(i)) ? names.get(i) : rows.get(0).cell(i))
            .toList();
    return Stream.concat(Stream.of(header), rows.stream().skip(1).map(CsvFile.Row::cells)).toList();
  }

  private static List<CsvFile.Row> rows(Path file, List<String> needed, String description) {
    List<CsvFile.Row> rows = CsvFile.read(file, row -> names(row).containsAll(needed));
    if (rows.isEmpty()) {
      throw new BadInputException(file + " has no header row with the " + description + ".");
    }
    if (rows.size() == 1) {
      throw new BadInputException(file + " lists no images.");
    }
    return rows;
  }

  private static List<String> names(CsvFile.Row row) {
    return row.cells().stream()
        .map(cell -> cell.toLowerCase(Locale.ROOT))
        .map(name -> ALIASES.getOrDefault(name, name))
        .toList();
  }

  private <T> T at(CsvFile.Row row, Function<CsvFile.Row, T> reader) {
    try {
      return reader.apply(row);
    } catch (BadInputException | InvalidPathException e) {
      throw new BadInputException(
          "Line %s of %s: %s".formatted(row.line(), file, e.getMessage()), e);
    }
  }

  private Slide slide(CsvFile.Row row) {
    require(row, "patient");
    boolean hasLabels = !cell(row, "labels").isEmpty();
    if (hasLabels && !cell(row, "class").isEmpty()) {
      throw new BadInputException(
          "\"class\" is for a slide without labels; use \"unlabelled\" for the tissue outside its"
              + " outlines.");
    }
    String otherTissue = cell(row, cell(row, "class").isEmpty() ? "unlabelled" : "class");
    Labels labels =
        hasLabels
            ? Labels.open(path(row, "labels"))
            : new OutlineLabels(file.toString(), List.of(), Optional.empty());
    // "P1" and "p1" must not end up on both sides of a split.
    String patient =
        patients.computeIfAbsent(
            cell(row, "patient").toLowerCase(Locale.ROOT), key -> cell(row, "patient"));
    return new Slide(image(row), labels, patient, otherTissue, role(cell(row, "split")));
  }

  private Cube image(CsvFile.Row row) {
    SlideFiles files = files(row);
    files.paths().forEach(onRead);
    return files.open();
  }

  private SlideFiles files(CsvFile.Row row) {
    require(row, "image");
    Double level =
        cell(row, "saturation").isEmpty() ? null : row.number(header.indexOf("saturation"));
    if (level != null && !(level > 0)) {
      throw new BadInputException(
          "the saturation \"" + cell(row, "saturation") + "\" is not a count.");
    }
    return new SlideFiles(
        path(row, "image").toFile(),
        reference(row, "white"),
        reference(row, "dark"),
        level,
        reading(row));
  }

  private Reading reading(CsvFile.Row row) {
    String given = cell(row, "wavelengths");
    String list =
        new File(file.toAbsolutePath().toFile().getParentFile(), given).isFile()
            ? path(row, "wavelengths").toString()
            : given;
    return new Reading(
        given.isEmpty() ? reading.wavelengths() : WavelengthList.parse(list, onRead),
        cell(row, "mosaic").isEmpty() ? reading.mosaic() : cell(row, "mosaic"),
        cell(row, "layout").isEmpty() ? reading.layout() : Hints.Layout.named(cell(row, "layout")),
        matrices(row).or(reading.matrices()),
        given.isEmpty() && reading.mayChoose());
  }

  /** A user's own column may count the order of the slides, or the frames of a film. */
  private MatrixReading matrices(CsvFile.Row row) {
    UnaryOperator<String> word = column -> cell(row, column).replaceFirst("^[\\d.]+$", "");
    String normalized =
        cell(row, "normalized")
            .replaceFirst("(?i)^(1|yes)$", "true")
            .replaceFirst("(?i)^(0|no)$", "false");
    return MatrixReading.parse(word.apply("order"), normalized, word.apply("frame"));
  }

  private @Nullable File reference(CsvFile.Row row, String column) {
    return cell(row, column).isEmpty() ? null : path(row, column).toFile();
  }

  private void require(CsvFile.Row row, String column) {
    if (cell(row, column).isEmpty()) {
      throw new BadInputException("the " + column + " is missing.");
    }
  }

  private static Slide.Role role(String split) {
    return switch (split.toLowerCase(Locale.ROOT)) {
      case "" -> Slide.Role.ANY;
      case "train", "training" -> Slide.Role.TRAIN;
      case "validation", "validate", "val", "valid" -> Slide.Role.VALIDATION;
      case "test", "testing" -> Slide.Role.TEST;
      default ->
          throw new BadInputException(
              "the split \"" + split + "\" is not train, validation or test.");
    };
  }

  private Path path(CsvFile.Row row, String column) {
    Path path = file.resolveSibling(cell(row, column).replace('\\', '/'));
    onRead.accept(path);
    return path;
  }

  private String cell(CsvFile.Row row, String column) {
    return row.cell(header.indexOf(column));
  }
}
