package org.spectralmargins.io.scan;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.JsonFormat;

/** A Micro-Manager 2 list of stage positions. */
public final class PositionList {
  private static final String KIND = "a Micro-Manager 2 position list";

  /** A position, whose height is NaN if the list has none for the default focus drive. */
  public record Entry(double xUm, double yUm, double zUm) {}

  private PositionList() {}

  public static List<Entry> read(Path file) {
    JsonObject root = JsonFormat.parse(file, KIND);
    List<Entry> entries = new ArrayList<>();
    try {
      for (JsonElement position : array(root.getAsJsonObject("map"), "StagePositions")) {
        entries.add(entry(position.getAsJsonObject()));
      }
    } catch (RuntimeException e) {
      // Gson's tree answers a wrong shape with one of several unchecked exceptions.
      throw new BadInputException(
          "%s is not %s with an XY position in entry %s.".formatted(file, KIND, entries.size() + 1),
          e);
    }
    if (entries.isEmpty()) {
      throw new BadInputException(file + " lists no positions.");
    }
    return entries;
  }

  private static Entry entry(JsonObject position) {
    JsonArray xy = null;
    double z = Double.NaN;
    for (JsonElement item : array(position, "DevicePositions")) {
      String device = text(item.getAsJsonObject(), "Device");
      JsonArray um = array(item.getAsJsonObject(), "Position_um");
      if (um.size() == 2 && (xy == null || device.equals(text(position, "DefaultXYStage")))) {
        xy = um;
      } else if (um.size() == 1 && device.equals(text(position, "DefaultZStage"))) {
        z = finite(um.get(0));
      }
    }
    return new Entry(finite(requireNonNull(xy).get(0)), finite(xy.get(1)), z);
  }

  private static JsonArray array(JsonObject map, String key) {
    return map.getAsJsonObject(key).getAsJsonArray("array");
  }

  private static String text(JsonObject map, String key) {
    return map.has(key) ? map.getAsJsonObject(key).get("scalar").getAsString() : "";
  }

  private static double finite(JsonElement position) {
    if (!Double.isFinite(position.getAsDouble())) {
      throw new NumberFormatException();
    }
    return position.getAsDouble();
  }
}
