package org.spectralmargins.io.envi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.FileNames;

/**
 * The {@code key = value} entries of a header. Keys are in lower case; values keep their braces.
 */
public record EnviHeader(String source, Map<String, String> entries) {
  private static final int MAX_MEGABYTES = 16;

  public static EnviHeader read(Path file) {
    try {
      byte[] bytes = Files.readAllBytes(FileNames.requireFile(file, MAX_MEGABYTES, "a header"));
      // What counts in a header is ASCII, and cameras write their remarks in any code page.
      String text =
          new String(bytes, UTF_8).replace("\ufeff", "").replaceAll("[\\p{Z}\u200b]", " ").strip();
      if (!text.regionMatches(true, 0, "ENVI", 0, 4)) {
        throw new BadInputException(
            file + " is not an ENVI header: its first line is not \"ENVI\".");
      }
      return parse(file.toString(), text);
    } catch (IOException e) {
      throw FileNames.unreadable(file, "an ENVI header", e);
    }
  }

  /** Parses header text; {@code source} names it in messages. */
  public static EnviHeader parse(String source, String text) {
    Map<String, String> entries = new LinkedHashMap<>();
    Iterator<String> lines =
        text.replaceAll("=\\s+\\{", "= {")
            .lines()
            .map(String::strip)
            .filter(line -> !line.startsWith(";"))
            .iterator();
    while (lines.hasNext()) {
      String[] entry = lines.next().split("=", 2);
      if (entry.length < 2) {
        continue;
      }
      String key = entry[0].strip().replaceAll("\\s+", " ").toLowerCase(Locale.ROOT);
      String line = entry[1].strip();
      StringBuilder value = new StringBuilder(line);
      for (boolean open = line.startsWith("{"); open && !line.contains("}"); ) {
        if (!lines.hasNext()) {
          throw new BadInputException(
              "%s never closes the brace after \"%s\".".formatted(source, key));
        }
        line = lines.next();
        value.append('\n').append(line);
      }
      entries.put(key, value.toString());
    }
    return new EnviHeader(source, entries);
  }

  /** A value without its braces; empty if it is absent. */
  public String text(String key) {
    return entries.getOrDefault(key, "").replaceAll("(?s)^\\{|}.*", "").strip();
  }

  /** The items of a list; none if it is absent. */
  public List<String> list(String key) {
    return Arrays.stream(text(key).split(","))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }

  public double[] numbers(String key) {
    return Arrays.stream(text(key).split("[,\\s]+"))
        .filter(item -> !item.isEmpty())
        .mapToDouble(item -> parseNumber(key, item))
        .toArray();
  }

  /** The value of the first of the keys that is present, or NaN. */
  public double number(String... keys) {
    for (String key : keys) {
      if (!text(key).isEmpty()) {
        return parseNumber(key, text(key));
      }
    }
    return Double.NaN;
  }

  /** A whole number within bounds, which the header must give. */
  public long integer(String key, long min, long max) {
    double value = number(key);
    if (Double.isNaN(value)) {
      throw new BadInputException("%s does not give \"%s\".".formatted(source, key));
    }
    if (value != Math.rint(value) || value < (double) min || value > (double) max) {
      throw invalid(key, "a whole number from " + min + " to " + max);
    }
    return (long) value;
  }

  /** As {@link #integer}, but 0 where the header is silent. */
  public long integerOrZero(String key, long max) {
    return text(key).isEmpty() ? 0 : integer(key, 0, max);
  }

  BadInputException invalid(String key, String expected) {
    return new BadInputException(
        "%s gives \"%s\" as \"%s\", but it must be %s."
            .formatted(source, key, text(key).replaceAll("\\s+", " "), expected));
  }

  private double parseNumber(String key, String text) {
    try {
      return text.equalsIgnoreCase("nan") ? Double.NaN : Double.parseDouble(text);
    } catch (NumberFormatException e) {
      throw new BadInputException(
          "%s has \"%s\" in \"%s\", which is not a number.".formatted(source, text, key), e);
    }
  }

  /** The entries as header lines, without the leading "ENVI". */
  public String format() {
    StringBuilder text = new StringBuilder();
    entries.forEach((key, value) -> text.append(key).append(" = ").append(value).append('\n'));
    return text.toString();
  }

  public static String formatList(Stream<String> items) {
    return items
        .map(item -> item.replaceAll("[,{}\\s]+", " "))
        .collect(Collectors.joining(", ", "{", "}"));
  }
}
