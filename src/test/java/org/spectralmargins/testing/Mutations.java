package org.spectralmargins.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.Handles;

/**
 * Damages a file in seeded ways, and checks that its reader takes it or refuses it in a sentence.
 */
public final class Mutations {
  private static final int ROUNDS = Integer.getInteger("margins.mutations", 150);
  private static final Pattern TOKEN =
      Pattern.compile("-?\\d+(\\.\\d+)?|\"[^\"]*\"|\\[[^\\[\\]]*]|\\{[^{}]*}");
  private static final List<String> ODD =
      List.of(
          "0",
          "-1",
          "65536",
          "2147483647",
          "99999999999999999999",
          "1e999",
          "NaN",
          "null",
          "[]",
          "{}",
          "\"\"",
          "",
          "0.5",
          "[".repeat(20_000));

  private Mutations() {}

  /** The file as it is must be accepted, and at least one mutant refused. */
  public static void check(Path file, Runnable reader) throws IOException {
    reader.run();
    var clean = Files.readAllBytes(file);
    var faults = new TreeMap<String, Integer>();
    int refused = 0;
    for (int seed = 0; seed < ROUNDS; seed++) {
      var random = new SplittableRandom(seed);
      Handles.release();
      Files.write(
          file,
          clean[0] == 'P' && clean[1] == 'K' && seed % 4 > 0
              ? withinZip(clean, random)
              : mutate(clean, random));
      try {
        reader.run();
      } catch (BadInputException e) {
        refused++;
        if (e.getMessage().lines().count() != 1
            || e.getMessage().length() > 1000
            || e.getMessage().contains("Exception")) {
          faults.putIfAbsent(
              e.getMessage().substring(0, Math.min(200, e.getMessage().length())), seed);
        }
      } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
        var ours =
            Arrays.stream(e.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("org.spectralmargins"));
        faults.putIfAbsent(e.getClass().getSimpleName() + " at " + ours.limit(2).toList(), seed);
      }
    }
    Files.delete(file);
    Files.write(file, clean);
    assertThat(faults).as("faults in reading %s, with their seeds", file.getFileName()).isEmpty();
    assertThat(refused).isPositive();
  }

  private static byte[] mutate(byte[] clean, SplittableRandom random) {
    // In this charset each byte is one character.
    var text = new StringBuilder(new String(clean, StandardCharsets.ISO_8859_1));
    // Headers come first, so places near the start are favoured.
    int at = (int) (clean.length * Math.pow(random.nextDouble(), 2));
    int end = Math.min(clean.length, at + 1 + random.nextInt(24));
    var token = TOKEN.matcher(text.toString());
    switch (random.nextInt(8)) {
      case 0 -> text.setLength(at);
      case 1 -> text.delete(at, end);
      case 2 -> text.insert(at, text.substring(at, end));
      case 3 ->
          text.replace(
              at,
              Math.min(end, at + 4),
              "\177\u00ff\u00ff\177".substring(0, Math.min(end - at, 4)));
      case 4, 5, 6 -> {
        if (token.find(at)) {
          text.replace(token.start(), token.end(), ODD.get(random.nextInt(ODD.size())));
        } else {
          text.setCharAt(at, (char) 0);
        }
      }
      default -> text.setCharAt(at, (char) random.nextInt(256));
    }
    return text.toString().getBytes(StandardCharsets.ISO_8859_1);
  }

  /** Damages the first entry, behind a sound checksum. */
  private static byte[] withinZip(byte[] clean, SplittableRandom random) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var in = new ZipInputStream(new ByteArrayInputStream(clean));
        var out = new ZipOutputStream(bytes)) {
      out.putNextEntry(new ZipEntry(in.getNextEntry().getName()));
      out.write(mutate(in.readAllBytes(), random));
      for (var entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        out.putNextEntry(new ZipEntry(entry.getName()));
        in.transferTo(out);
      }
    }
    return bytes.toByteArray();
  }
}
