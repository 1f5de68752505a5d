package org.spectralmargins.io;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.spectralmargins.image.BadInputException;

/**
 * A versioned JSON file that holds one record. Since people edit such files, a key that is unknown
 * or missing is refused: left to Gson, a misspelt limit would quietly become 0.
 *
 * @param name the value of the file's "format" key
 */
public record JsonFormat<T>(String name, int version, Class<T> type) {
  private static final int MOST_MEGABYTES = 32;
  private static final Gson JSON =
      new GsonBuilder()
          .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
          .setPrettyPrinting()
          .disableHtmlEscaping()
          .create();

  /** For the constructor of a record that is read: refuses what the file left out. */
  public static void require(boolean holds, String complaint) {
    if (!holds) {
      throw new BadInputException(complaint);
    }
  }

  public String write(T value) {
    JsonObject tree = new JsonObject();
    tree.addProperty("format", name);
    tree.addProperty("version", version);
    JSON.toJsonTree(value).getAsJsonObject().asMap().forEach(tree::add);
    return JSON.toJson(tree) + "\n";
  }

  public T read(Path file) {
    JsonObject tree = parse(file, "a " + name);
    if (!JSON.toJsonTree(name).equals(tree.remove("format"))) {
      throw new BadInputException("%s is not a %s.".formatted(file, name));
    }
    JsonElement stated = tree.remove("version");
    if (!JSON.toJsonTree(version).equals(stated)) {
      throw new BadInputException(
          "%s has format version %s, and this program reads version %s."
              .formatted(file, stated, version));
    }
    try {
      T value = JSON.fromJson(tree, type);
      requireSameKeys(tree, JSON.toJsonTree(value));
      return value;
    } catch (RuntimeException e) {
      // Gson wraps what a record's constructor throws.
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      String reason =
          cause instanceof NullPointerException ? "an entry is missing" : cause.getMessage();
      throw FileNames.unreadable(file, "a " + name, new IOException(reason, e));
    }
  }

  /** The object in any JSON file. */
  public static JsonObject parse(Path file, String kind) {
    try {
      if (Limits.shallowJson(TextFile.read(file, MOST_MEGABYTES, kind))
          instanceof JsonObject object) {
        return object;
      }
      throw new IOException("it holds no JSON object");
    } catch (JsonParseException e) {
      Matcher line = Pattern.compile("at line \\d+").matcher(String.valueOf(e.getMessage()));
      String reason = "its JSON is broken" + (line.find() ? " " + line.group() : "");
      throw FileNames.unreadable(file, kind, new IOException(reason, e));
    } catch (IOException e) {
      throw FileNames.unreadable(file, kind, e);
    }
  }

  private static void requireSameKeys(JsonElement given, JsonElement understood) {
    if (given instanceof JsonObject object && understood instanceof JsonObject known) {
      object
          .asMap()
          .forEach(
              (key, value) ->
                  require(
                      known.has(key) || value.isJsonNull(),
                      "\"" + key + "\" or its value is unknown"));
      for (String key : known.keySet()) {
        require(object.has(key), "\"" + key + "\" is missing");
        requireSameKeys(object.get(key), known.get(key));
      }
    } else if (given instanceof JsonArray items && understood instanceof JsonArray known) {
      for (int i = 0; i < items.size(); i++) {
        requireSameKeys(items.get(i), known.get(i));
      }
    }
  }
}
