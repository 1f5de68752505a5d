package org.spectralmargins.io.scan;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.JsonFormat;
import org.spectralmargins.io.Output;
import org.spectralmargins.io.envi.EnviPair;

/** The files of one scan. */
public record ScanFolder(Path path) {
  private static final String MANIFEST = "scan.json";
  private static final JsonFormat<Manifest> FORMAT =
      new JsonFormat<>("Spectral Margins scan", 1, Manifest.class);

  /** The scan that a folder or its manifest stands for. */
  public static Optional<ScanFolder> at(Path file) {
    Path whole = file.toAbsolutePath().normalize();
    Path folder = FileNames.name(whole).equals(MANIFEST) ? whole.getParent() : whole;
    return Optional.ofNullable(folder).map(ScanFolder::new).filter(ScanFolder::exists);
  }

  public boolean exists() {
    return Files.isRegularFile(manifestFile());
  }

  public boolean isFinished() {
    return exists() && read().fields(Field.Status.PENDING).isEmpty();
  }

  public String name() {
    return FileNames.name(path.toAbsolutePath().normalize());
  }

  /** A folder beside this one that does not exist: "slide-2" after "slide", and so on. */
  public Path fresh() {
    Matcher numbered = Pattern.compile("(.*?)(\\d{1,9})").matcher(name());
    String stem = numbered.matches() ? numbered.group(1) : name() + "-";
    String digits = numbered.matches() ? numbered.group(2) : "1";
    return IntStream.iterate(Integer.parseInt(digits) + 1, number -> number + 1)
        .mapToObj(
            number -> String.format(Locale.ROOT, "%s%0" + digits.length() + "d", stem, number))
        .map(path.toAbsolutePath().normalize()::resolveSibling)
        .filter(other -> !Files.exists(other))
        .findFirst()
        .orElseThrow();
  }

  public Path white() {
    return references().resolve("white.hdr");
  }

  public Path dark() {
    return references().resolve("dark.hdr");
  }

  public EnviPair files(Field field) {
    String stem = String.format(Locale.ROOT, "field_%05d", field.number());
    return new EnviPair(fields().resolve(stem + ".hdr"), fields().resolve(stem + ".img"));
  }

  public Manifest read() {
    return FORMAT.read(manifestFile());
  }

  /** Replaces the manifest in one step, so that a kill leaves either the old one or the new. */
  public void write(Manifest manifest) throws IOException {
    Path draft = path.resolve(MANIFEST + ".part");
    Files.writeString(draft, FORMAT.write(manifest));
    force(draft);
    Output.replace(draft, manifestFile());
  }

  /** The error for a scan that the disk has cut short. */
  public WorkFailedException unwritable(Throwable cause) {
    return new WorkFailedException(
        "%s could not be written (%s); the same command resumes the scan."
            .formatted(path, cause.getMessage()),
        cause);
  }

  /** Waits until a file is on the disk itself. */
  public static void force(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      channel.force(false);
    }
  }

  /** The lazy mosaic of the fields that are finished. */
  public Cube open() {
    Manifest manifest = read();
    requireWhole(manifest);
    return Mosaic.of(this, manifest);
  }

  /** Refuses a scan that was copied only in part. */
  public void requireWhole(Manifest manifest) {
    Camera camera = manifest.camera();
    long bytes = (long) Short.BYTES * camera.bounds().area() * camera.bands();
    for (Field field : manifest.fields()) {
      Path binary = files(field).binary();
      if (field.hasImage() && binary.toFile().length() != bytes) {
        throw new BadInputException(
            binary + " is missing or incomplete, though the scan lists it as taken.");
      }
    }
  }

  /** Those of the scan's own files and folders that exist. */
  public List<Path> parts() {
    return Stream.of(manifestFile(), tileConfiguration(), references(), fields())
        .filter(Files::exists)
        .flatMap(part -> Stream.concat(Stream.of(part), FileNames.list(part).stream()))
        .toList();
  }

  Path tileConfiguration() {
    return path.resolve("TileConfiguration.txt");
  }

  Path fields() {
    return path.resolve("fields");
  }

  private Path references() {
    return path.resolve("references");
  }

  private Path manifestFile() {
    return path.resolve(MANIFEST);
  }
}
