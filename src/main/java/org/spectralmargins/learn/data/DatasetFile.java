package org.spectralmargins.learn.data;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.CsvFile;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.spectral.FlatField;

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
          "saturation");

  /** Spellings that would otherwise be passed over as the user's own columns. */
  private static final Map<String, String> ALIASES =
      Map.of(
          "label", "labels", "unlabeled", "unlabelled", "images", "image", "patients", "patient");

  private final Path file;
  private final Consumer<Path> onRead;
  private final List<String> header;
  private final Map<Path, Cube> references = new HashMap<>();
  private final Map<String, String> patients = new HashMap<>();

  private DatasetFile(Path file, CsvFile.Row header, Consumer<Path> onRead) {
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
    onRead.accept(file);
    List<CsvFile.Row> rows =
        CsvFile.read(file, row -> names(row).containsAll(List.of("image", "patient")));
    if (rows.isEmpty()) {
      throw new BadInputException(
          file + " has no header row with the columns image, labels and patient.");
    }
    if (rows.size() == 1) {
      throw new BadInputException(file + " lists no images.");
    }
    DatasetFile reader = new DatasetFile(file, rows.get(0), onRead);
    return new Dataset(file.toString(), rows.stream().skip(1).map(reader::slideAt).toList());
  }

  private static List<String> names(CsvFile.Row row) {
    return row.cells().stream()
        .map(cell -> cell.toLowerCase(Locale.ROOT))
        .map(name -> ALIASES.getOrDefault(name, name))
        .toList();
  }

  private Slide slideAt(CsvFile.Row row) {
    try {
      return slide(row);
    } catch (BadInputException | InvalidPathException e) {
      throw new BadInputException(
          "Line %s of %s: %s".formatted(row.line(), file, e.getMessage()), e);
    }
  }

  private Slide slide(CsvFile.Row row) {
    for (String column : List.of("image", "patient")) {
      if (cell(row, column).isEmpty()) {
        throw new BadInputException("the " + column + " is missing.");
      }
    }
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
    Cube image = CubeFiles.open(path(row, "image"));
    if (!cell(row, "saturation").isEmpty()) {
      double level = row.number(header.indexOf("saturation"));
      if (!(level > 0)) {
        throw new BadInputException(
            "the saturation \"" + cell(row, "saturation") + "\" is not a count.");
      }
      image = image.withSaturation(level);
    }
    Cube white = reference(row, "white");
    Cube dark = reference(row, "dark");
    if (white == null && dark != null) {
      throw new BadInputException("a dark reference needs a white one too.");
    }
    return white == null ? image : new FlatField(image, white, dark).transmittance();
  }

  private @Nullable Cube reference(CsvFile.Row row, String column) {
    return cell(row, column).isEmpty()
        ? null
        : references.computeIfAbsent(path(row, column), CubeFiles::open);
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
