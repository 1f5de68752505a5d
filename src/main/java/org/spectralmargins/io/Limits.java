package org.spectralmargins.io;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.util.List;
import java.util.stream.Stream;
import org.spectralmargins.image.BadInputException;

/** The largest and deepest files that are opened. One that claims more is damaged, or a mistake. */
public final class Limits {
  /** A whole glass slide at 0.1 um a pixel is 750,000 pixels long. */
  public static final int SIDE_PX = 1 << 20;

  public static final int BANDS = 1 << 14;

  public static final int OUTLINES = 200_000;

  /** GeoJSON, the deepest of our files, needs about ten. */
  private static final int JSON_DEPTH = 64;

  private Limits() {}

  /** For a format that is decoded whole, at up to four bytes a sample. */
  public static void requireRoomFor(Object source, long width, long height, long bands) {
    requireShape(source, width, height, bands);
    if (!hasRoomFor(width, height, bands)) {
      throw new BadInputException(
          "%s claims %s x %s pixels, too many to decode in memory; save it as ENVI or as a tiled TIFF."
              .formatted(source, width, height));
    }
  }

  public static boolean hasRoomFor(long width, long height, long bands) {
    return width * height <= Integer.MAX_VALUE / 4
        && (double) Float.BYTES * (double) (width * height) * (double) bands
            <= (double) Runtime.getRuntime().maxMemory();
  }

  /** Parses JSON, refusing a nest so deep that walking it would overflow the stack. */
  public static JsonElement shallowJson(String text) {
    JsonElement root = JsonParser.parseString(text);
    List<JsonElement> level = List.of(root);
    for (int depth = 0; !level.isEmpty(); depth++) {
      if (depth > JSON_DEPTH) {
        throw new JsonParseException("it is nested more than " + JSON_DEPTH + " deep");
      }
      level =
          level.stream()
              .flatMap(Limits::children)
              .filter(child -> !child.isJsonPrimitive())
              .toList();
    }
    return root;
  }

  private static Stream<JsonElement> children(JsonElement parent) {
    if (parent instanceof JsonObject object) {
      return object.asMap().values().stream();
    }
    return parent instanceof JsonArray array ? array.asList().stream() : Stream.empty();
  }

  public static void requireShape(Object source, long width, long height, long bands) {
    if (Math.min(bands, Math.min(width, height)) < 1
        || Math.max(width, height) > SIDE_PX
        || bands > BANDS) {
      throw new BadInputException(
          "%s claims %s x %s pixels in %s bands; the limits are 1 to %s pixels a side and %s bands."
              .formatted(source, width, height, bands, SIDE_PX, BANDS));
    }
  }
}
