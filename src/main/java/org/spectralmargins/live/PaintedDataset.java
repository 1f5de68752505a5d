package org.spectralmargins.live;

import static java.util.Objects.requireNonNull;

import java.awt.Color;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.Claim;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Output;
import org.spectralmargins.io.Table;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.data.DatasetFile;
import org.spectralmargins.learn.data.Slide;
import org.spectralmargins.learn.data.SlideFiles;

/**
 * An ordinary dataset file that is written as it is painted. Its labels go to a folder beside it,
 * so no file of labels that the user has brought is ever replaced. Not thread safe.
 */
public final class PaintedDataset implements AutoCloseable {
  private final Path file;
  private final Path folder;
  private final Claim claim;

  private final List<String> columns = new ArrayList<>(List.of("image", "labels", "patient"));
  private final List<List<String>> rows = new ArrayList<>();
  private final List<Slide> slides = new ArrayList<>();

  /** Reads the file if there is one. Only one window may have it open. */
  public PaintedDataset(Path dataset) {
    if (!FileNames.extension(dataset).equals("csv")) {
      throw new BadInputException(dataset + " must end in .csv to be painted into.");
    }
    file = dataset.toAbsolutePath().normalize();
    folder = file.resolveSibling(FileNames.stem(file) + "_labels");

    try {
      if (Files.exists(file)) {
        slides.addAll(DatasetFile.read(file, read -> {}).slides());
        List<List<String>> cells = DatasetFile.cells(file);
        columns.clear();
        columns.addAll(cells.get(0));
        cells.stream().skip(1).forEach(row -> rows.add(new ArrayList<>(row)));
        if (!Files.exists(folder)) {
          // A table that the user wrote may have titles, which writing it anew would lose.
          Files.copy(file, Files.createDirectories(folder).resolve("before painting.csv"));
        }
      }
      claim =
          Claim.on(Files.createDirectories(folder))
              .orElseThrow(
                  () -> new BadInputException(file + " is being painted in another window."));
    } catch (IOException e) {
      throw new BadInputException(
          "%s cannot be written (%s); choose another \"dataset\".".formatted(folder, e), e);
    }
  }

  public Path file() {
    return file;
  }

  public Dataset dataset() {
    return new Dataset(file.toString(), List.copyOf(slides));
  }

  /** The file of a slide's image. */
  public Path image(int slide) {
    return resolve(cell(slide, "image"));
  }

  /** The place of the slide with this file, or -1. */
  public int indexOf(Path image) {
    return IntStream.range(0, rows.size())
        .filter(i -> image(i).equals(image.toAbsolutePath().normalize()))
        .findFirst()
        .orElse(-1);
  }

  /** Saves an image that has no file, for the dataset to name. */
  public Path store(Cube image, Progress progress) {
    Path copy = unused(image.metadata().stem(), image.metadata().isRgb() ? ".tif" : ".hdr");
    CubeFiles.save(image, Output.file(copy, List.of()), progress);
    return copy;
  }

  /** Adds a slide as a patient of its own, and returns its place. */
  public int add(SlideFiles files, Cube image) {
    int slide = rows.size();
    rows.add(new ArrayList<>());
    set(slide, "image", relative(files.image().toPath()));
    Optional.ofNullable(files.white())
        .ifPresent(white -> set(slide, "white", relative(white.toPath())));
    Optional.ofNullable(files.dark())
        .ifPresent(dark -> set(slide, "dark", relative(dark.toPath())));
    files.reading().cells().forEach((column, cell) -> set(slide, column, cell));
    slides.add(Slide.of(image, new OutlineLabels(file.toString(), List.of(), Optional.empty())));
    setPatient(slide, FileNames.stem(files.image().toPath()));
    return slide;
  }

  public void setPatient(int slide, String patient) {
    Slide old = slides.get(slide);
    slides.set(slide, new Slide(old.image(), old.labels(), patient, old.otherTissue(), old.role()));
    set(slide, "patient", patient);
    writeTable();
  }

  /** Saves a slide's strokes as its labels, and returns the slide with them. */
  Slide save(int slide, Strokes strokes, Function<String, Color> colors) {
    Path named = resolve(cell(slide, "labels"));
    boolean isOurs =
        folder.equals(named.getParent()) && FileNames.extension(named).equals("geojson");
    Path labels = isOurs ? named : unused(FileNames.stem(image(slide)), ".geojson");
    Output.file(labels, List.of()).write(path -> strokes.write(path, colors));
    if (!isOurs) {
      if (!cell(slide, "class").isEmpty()) {
        set(slide, "unlabelled", cell(slide, "class"));
        set(slide, "class", "");
      }
      set(slide, "labels", relative(labels));
      writeTable();
    }
    Slide old = slides.get(slide);
    slides.set(
        slide,
        new Slide(
            old.image(),
            strokes.labels(labels.toString()),
            old.patient(),
            old.otherTissue(),
            old.role()));
    return slides.get(slide);
  }

  /** A name beside the dataset that no file has yet. */
  Path unusedModel() {
    return unused(requireNonNull(file.getParent()), FileNames.stem(file) + "_model", ".zip");
  }

  @Override
  public void close() {
    try {
      claim.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void writeTable() {
    Table table =
        new Table(
            columns,
            IntStream.range(0, rows.size())
                .mapToObj(
                    row ->
                        IntStream.range(0, columns.size())
                            .<Object>mapToObj(column -> cell(row, column))
                            .toList())
                .toList());
    Output.file(file, List.of()).write(table::write);
  }

  private Path unused(String stem, String ending) {
    return unused(folder, stem.replaceAll("[\\\\/:*?\"<>|#]", "_"), ending);
  }

  private static Path unused(Path folder, String stem, String ending) {
    return IntStream.iterate(1, number -> number + 1)
        .mapToObj(number -> folder.resolve(stem + (number == 1 ? "" : "_" + number) + ending))
        .filter(path -> !Files.exists(path))
        .findFirst()
        .orElseThrow();
  }

  private Path resolve(String cell) {
    return file.resolveSibling(cell.replace('\\', '/')).normalize();
  }

  /** From a dot, so that no name can pass for a spreadsheet's formula. */
  private String relative(Path other) {
    Path whole = other.toAbsolutePath().normalize();
    String name =
        Objects.equals(whole.getRoot(), file.getRoot())
            ? requireNonNull(file.getParent()).relativize(whole).toString()
            : whole.toString();
    return name.replace('\\', '/').replaceFirst("^(?=[=+@-])", "./");
  }

  private String cell(int row, String column) {
    return cell(row, columns.indexOf(column));
  }

  private String cell(int row, int column) {
    return column >= 0 && column < rows.get(row).size() ? rows.get(row).get(column) : "";
  }

  private void set(int row, String column, String value) {
    if (!columns.contains(column)) {
      columns.add(column);
    }
    List<String> cells = rows.get(row);
    cells.addAll(Collections.nCopies(Math.max(0, columns.size() - cells.size()), ""));
    cells.set(columns.indexOf(column), value);
  }
}
