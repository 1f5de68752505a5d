package org.spectralmargins.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.CubeFiles;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.JsonFormat;
import org.spectralmargins.learn.data.SlideFiles;

/**
 * Says what a slide's results were made from. It is written after them, so it vouches for whole
 * ones.
 *
 * @param inputs a fingerprint of the model, the settings and the slide's files
 * @param files the results
 */
record Receipt(String inputs, List<String> files, List<Outcome.Cell> summary) {
  private static final String NAME = "receipt.json";
  private static final JsonFormat<Receipt> FORMAT =
      new JsonFormat<>("Spectral Margins receipt", 1, Receipt.class);

  Receipt {
    files = List.copyOf(files);
    summary = List.copyOf(summary);
    summary.forEach(Outcome.Cell::value);
  }

  /** The outcome of an earlier run from the same inputs, if all its files are still there. */
  static Optional<Outcome> earlier(Path folder, String inputs) {
    try {
      return Optional.of(FORMAT.read(in(folder)))
          .filter(receipt -> receipt.inputs.equals(inputs))
          .filter(
              receipt ->
                  receipt.files.stream().allMatch(file -> new File(folder.toFile(), file).isFile()))
          .map(receipt -> new Outcome(receipt.summary, ""));
    } catch (BadInputException missingOrDamaged) {
      return Optional.empty();
    }
  }

  static Path in(Path folder) {
    return folder.resolve(NAME);
  }

  void write(Path file) throws IOException {
    Files.writeString(file, FORMAT.write(this));
  }

  /** The model counts by its content, since it is small and often copied. */
  static String fingerprint(Settings settings) {
    try (DigestOutputStream sink =
        new DigestOutputStream(OutputStream.nullOutputStream(), sha256())) {
      Files.copy(settings.model().toPath(), sink);
      String version = Receipt.class.getPackage().getImplementationVersion();
      String rest =
          Arrays.asList(
                  version,
                  settings.positive(),
                  settings.threshold(),
                  settings.refine(),
                  settings.close())
              .toString();
      return HexFormat.of().formatHex(sink.getMessageDigest().digest(rest.getBytes(UTF_8)));
    } catch (IOException e) {
      throw FileNames.unreadable(settings.model().toPath(), "a model", e);
    }
  }

  /** Images count by name, size and time of change, since reading them is most of the work. */
  static String fingerprint(String ofSettings, SlideFiles slide) {
    Stream<String> files =
        slide.paths().stream()
            .flatMap(path -> CubeFiles.parts(path).stream().sorted())
            .map(Path::toFile)
            .filter(File::isFile)
            .map(file -> file.getName() + " " + file.length() + " " + file.lastModified());
    return hash(
        files.collect(
            Collectors.joining(
                "\n", ofSettings, " " + slide.saturation() + slide.reading().cells())));
  }

  static String hash(String text) {
    return HexFormat.of().formatHex(sha256().digest(text.getBytes(UTF_8)));
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java has SHA-256", e);
    }
  }
}
