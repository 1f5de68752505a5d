package org.spectralmargins.batch;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.ImageFolder;
import org.spectralmargins.io.scan.ScanFolder;
import org.spectralmargins.learn.data.DatasetFile;
import org.spectralmargins.learn.data.SlideFiles;

/**
 * The slides of a dataset file or a folder, each with a name for its folder of results.
 *
 * @param notes about the files that were passed over
 */
public record SlideList(List<Entry> entries, List<String> notes) {
  /** One slide. Its patient may be empty. */
  public record Entry(String name, String patient, SlideFiles files) {}

  /**
   * Opens no slide.
   *
   * @param shared gives an image the references that apply where the dataset names none
   * @param references which are not slides, though they may lie in the folder
   */
  public static SlideList of(
      Path source, Function<File, SlideFiles> shared, List<Path> references) {
    Map<SlideFiles, String> patients = new LinkedHashMap<>();
    List<String> notes = new ArrayList<>();
    if (ImageFolder.isOne(source)) {
      patients.put(shared.apply(source.toFile()), "");
    } else if (Files.isDirectory(source)) {
      images(source, references, notes)
          .forEach(image -> patients.put(shared.apply(image.toFile()), ""));
    } else {
      DatasetFile.list(source, shared.apply(source.toFile()).reading())
          .forEach(
              (files, patient) ->
                  patients.put(orElse(files, shared.apply(files.image())), patient));
    }
    return new SlideList(named(patients, source), notes);
  }

  private static SlideFiles orElse(SlideFiles own, SlideFiles shared) {
    SlideFiles references = own.white() == null ? shared : own;
    return new SlideFiles(
        own.image(),
        references.white(),
        references.dark(),
        own.saturation() == null ? shared.saturation() : own.saturation(),
        own.reading());
  }

  private static List<Path> images(Path folder, List<Path> references, List<String> notes) {
    Set<Path> known = new HashSet<>();
    references.forEach(file -> CubeFiles.parts(file).forEach(part -> known.add(whole(part))));
    List<Path> visible =
        FileNames.list(folder).stream()
            .filter(file -> !FileNames.name(file).startsWith("."))
            .toList();
    List<Path> images =
        visible.stream()
            .filter(file -> CubeFiles.looksLikeImage(file) && !known.contains(whole(file)))
            .toList();
    if (images.isEmpty()) {
      throw new BadInputException(
          folder + " holds no images or scans; its subfolders are not searched.");
    }
    images.forEach(file -> CubeFiles.parts(file).forEach(part -> known.add(whole(part))));
    List<String> others =
        visible.stream().filter(file -> !known.contains(whole(file))).map(FileNames::name).toList();
    if (!others.isEmpty()) {
      notes.add(
          "Not taken for images: %s%s."
              .formatted(
                  String.join(", ", others.subList(0, Math.min(5, others.size()))),
                  others.size() > 5 ? " and " + (others.size() - 5) + " more" : ""));
    }
    return images;
  }

  /** Slides of one name are told apart by their paths, so that their order does not matter. */
  private static List<Entry> named(Map<SlideFiles, String> patients, Path source) {
    Map<String, Integer> uses = new HashMap<>();
    Stream.concat(
            Stream.of(BatchReport.SUMMARY, BatchReport.INDEX),
            patients.keySet().stream().map(SlideList::stem))
        .forEach(stem -> uses.merge(stem.toLowerCase(Locale.ROOT), 1, Integer::sum));
    List<Entry> entries = new ArrayList<>();
    patients.forEach(
        (files, patient) -> {
          String stem = stem(files);
          if (uses.getOrDefault(stem.toLowerCase(Locale.ROOT), 0) > 1) {
            List<String> paths =
                files.paths().stream()
                    .map(
                        path ->
                            whole(source)
                                .toUri()
                                .resolve(".")
                                .relativize(whole(path).toUri())
                                .getPath())
                    .toList();
            stem += "-" + Receipt.hash(paths + " " + files.saturation()).substring(0, 8);
          }
          entries.add(new Entry(stem, patient, files));
        });
    return entries;
  }

  private static String stem(SlideFiles files) {
    Path image = files.image().toPath();
    String stem = ScanFolder.at(image).map(ScanFolder::name).orElseGet(() -> FileNames.stem(image));
    return stem.replaceFirst("(?i)(?<=.)\\.ome$", "").replaceFirst("^\\.", "_");
  }

  private static Path whole(Path file) {
    return file.toAbsolutePath().normalize();
  }
}
