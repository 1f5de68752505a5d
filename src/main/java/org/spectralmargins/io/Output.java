package org.spectralmargins.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.spectralmargins.image.BadInputException;

/**
 * Where results go. They are written into a hidden folder and moved into place only when all of
 * them are complete, and never over an input.
 */
public final class Output {
  private static final String HIDDEN = ".margins-";
  private static final String STAGE = "stage";
  private static final long LONGEST_WAIT_MILLIS = 3000;

  private final Path target;
  private final boolean isFolder;
  private final Collection<Path> inputs;
  private Watch watch = new Watch();

  /** Writes the result to the given path. Files that it makes beside that path come along. */
  @FunctionalInterface
  public interface Content {
    void writeTo(Path path) throws IOException;
  }

  /** As {@link Content}, with a value to hand back. */
  @FunctionalInterface
  public interface Producer<T> {
    T writeTo(Path path) throws IOException;
  }

  private Output(Path target, boolean isFolder, Collection<Path> inputs) {
    this.target = target.toAbsolutePath().normalize();
    this.isFolder = isFolder;
    this.inputs = inputs;
  }

  /** One file, checked now so that long work does not end in a refusal. */
  public static Output file(Path file, Collection<Path> inputs) {
    Output output = new Output(file, false, inputs);
    output.requireReplaceable(output.target);
    output.existingFolder();
    return output;
  }

  /** A folder of files, which may exist already and keeps its other files. */
  public static Output folder(Path folder, Collection<Path> inputs) {
    Output output = new Output(folder, true, inputs);
    output.existingFolder();
    return output;
  }

  /**
   * Renames a file in one step. On Windows that fails for as long as a virus scanner holds either.
   */
  public static void replace(Path from, Path to) throws IOException {
    for (long wait = 5; ; wait *= 2) {
      Handles.release();
      try {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        return;
      } catch (FileSystemException e) {
        if (e instanceof NoSuchFileException || wait > LONGEST_WAIT_MILLIS) {
          throw e;
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(wait));
      }
    }
  }

  /** Deletes the half-written results that killed runs have left in a folder. */
  private static void removeAbandoned(Path folder) {
    for (Path hidden : FileNames.list(folder)) {
      // A run claims its hidden folder before it makes the stage inside.
      if (FileNames.name(hidden).matches(Pattern.quote(HIDDEN) + "[-0-9a-f]{36}")
          && !Files.isSymbolicLink(hidden)
          && Files.exists(hidden.resolve(STAGE))) {
        try {
          Optional<Claim> claim = Claim.on(hidden);
          if (claim.isPresent()) {
            claim.get().close();
            new TemporaryFolder(hidden).close();
          }
        } catch (IOException goneOrNotOurs) {
          // It is in nobody's way.
        }
      }
    }
  }

  /** Keeps the results back if one of these files has changed by the time that they are whole. */
  public Output watching(Watch files) {
    watch = files;
    return this;
  }

  public Path path() {
    return target;
  }

  public void write(Content content) {
    produce(
        path -> {
          content.writeTo(path);
          return path;
        });
  }

  @SuppressWarnings("try") // A claim is only held.
  public <T> T produce(Producer<T> producer) {
    try {
      Path near = existingFolder();
      removeAbandoned(near);
      try (TemporaryFolder hidden =
              new TemporaryFolder(Files.createDirectory(near.resolve(HIDDEN + UUID.randomUUID())));
          Claim unused = Claim.on(hidden.path()).orElseThrow()) {
        Path stage = Files.createDirectory(hidden.path().resolve(STAGE));
        T value = producer.writeTo(isFolder ? stage : stage.resolve(target.getFileName()));
        watch.requireUnchanged();
        publish(stage);
        return value;
      }
    } catch (IOException e) {
      throw failure(e);
    } catch (UncheckedIOException e) {
      throw failure(requireNonNull(e.getCause()));
    }
  }

  private void publish(Path stage) throws IOException {
    Map<Path, Path> moves = new LinkedHashMap<>();
    try (Stream<Path> files = Files.walk(stage)) {
      // A header is what readers open, so it goes last.
      files
          .filter(Files::isRegularFile)
          .sorted(Comparator.comparing(file -> FileNames.extension(file).equals("hdr")))
          .forEach(file -> moves.put(file, destination().resolve(stage.relativize(file))));
    }
    moves.values().forEach(this::requireReplaceable);
    for (Map.Entry<Path, Path> move : moves.entrySet()) {
      Path folder = requireNonNull(move.getValue().getParent());
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      replace(move.getKey(), move.getValue());
    }
  }

  private Path destination() {
    return isFolder ? target : requireNonNull(target.getParent());
  }

  /** The nearest folder that exists, so that a failure leaves no empty new one behind. */
  private Path existingFolder() {
    Path folder = destination();
    while (!Files.exists(folder) && folder.getParent() != null) {
      folder = folder.getParent();
    }
    if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
      throw new BadInputException(
          "%s cannot be written, because %s is not a writable folder.".formatted(target, folder));
    }
    return folder;
  }

  private void requireReplaceable(Path file) {
    if (Files.isDirectory(file)) {
      throw new BadInputException(file + " is a folder; the output needs a file name.");
    }
    try {
      for (Path input : inputs) {
        if (Files.exists(file) && Files.exists(input) && Files.isSameFile(file, input)) {
          throw new BadInputException(
              file + " is an input and is never overwritten; choose another output.");
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private UncheckedIOException failure(IOException cause) {
    return new UncheckedIOException(
        "%s could not be written (%s).".formatted(target, cause.getMessage()), cause);
  }
}
