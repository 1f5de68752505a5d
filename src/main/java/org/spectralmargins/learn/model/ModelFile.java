package org.spectralmargins.learn.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Limits;
import org.spectralmargins.io.Unzip;

/** One zip: card.json, and whatever files the classifier's kind keeps beside it. */
public final class ModelFile {
  private static final String CARD = "card.json";
  private static final int MAX_CARD_BYTES = 64 << 20;
  private static final long MAX_UNPACKED_BYTES = 4L << 30;
  private static final int MAX_ENTRIES = 10_000;
  private static final Gson JSON =
      new GsonBuilder().setPrettyPrinting().serializeNulls().disableHtmlEscaping().create();

  private ModelFile() {}

  /** Zips a card with the files in a folder. */
  public static void write(ModelCard card, Path folder, Path file) throws IOException {
    try (ZipOutputStream zip =
            new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
        Stream<Path> files = Files.walk(folder)) {
      zip.putNextEntry(new ZipEntry(CARD));
      zip.write(JSON.toJson(card).getBytes(UTF_8));
      for (Path part : files.filter(Files::isRegularFile).sorted().toList()) {
        // Large files are weights, which take long to compress and hardly shrink.
        zip.setLevel(
            Files.size(part) > 8 << 20 ? Deflater.NO_COMPRESSION : Deflater.DEFAULT_COMPRESSION);
        zip.putNextEntry(
            new ZipEntry(folder.relativize(part).toString().replace(File.separatorChar, '/')));
        Files.copy(part, zip);
      }
    }
  }

  public static ModelCard readCard(Path file) {
    try (ZipFile zip = new ZipFile(FileNames.requireFile(file).toFile())) {
      ZipEntry entry = zip.getEntry(CARD);
      if (entry == null) {
        throw new IOException("it has no " + CARD);
      }
      JsonElement json =
          Limits.shallowJson(
              new String(zip.getInputStream(entry).readNBytes(MAX_CARD_BYTES), UTF_8));
      // The version comes first, since a later card may not fit this record at all.
      Version version = JSON.fromJson(json, Version.class);
      if (version != null && version.formatVersion() > ModelCard.FORMAT_VERSION) {
        throw new BadInputException(
            "%s has model format %s, which needs a newer Spectral Margins."
                .formatted(file, version.formatVersion()));
      }
      ModelCard card = JSON.fromJson(json, ModelCard.class);
      if (card == null || !card.isComplete()) {
        throw new IOException("its " + CARD + " is incomplete");
      }
      return card;
    } catch (IOException e) {
      throw FileNames.unreadable(file, "a model", e);
    } catch (JsonParseException | IllegalArgumentException e) {
      throw new BadInputException(
          file + " cannot be read as a model (its " + CARD + " is damaged).", e);
    }
  }

  /** Unpacks every file into a folder, and nowhere else. */
  public static void unpack(Path file, Path folder) {
    try (ZipFile zip = new ZipFile(file.toFile())) {
      if (zip.size() > MAX_ENTRIES
          || zip.stream().mapToDouble(ZipEntry::getSize).sum() > (double) MAX_UNPACKED_BYTES) {
        throw new IOException("it unpacks to more than 4 GB or " + MAX_ENTRIES + " files");
      }
      for (ZipEntry entry : zip.stream().filter(part -> !part.isDirectory()).toList()) {
        Path target = folder.resolve(entry.getName()).normalize();
        if (!target.startsWith(folder.normalize())) {
          throw new IOException("its entry " + entry.getName() + " points outside the model");
        }
        Files.createDirectories(requireNonNull(target.getParent()));
        Unzip.extract(zip, entry, target);
      }
    } catch (IOException | InvalidPathException e) {
      throw FileNames.unreadable(file, "a model", e);
    }
  }

  private record Version(int formatVersion) {}
}
