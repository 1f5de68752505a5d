package org.spectralmargins.network.huggingface;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Limits;

/** A JSON file of settings. The library leaves out those that have their default value. */
record Config(Path file, JsonObject json) {
  private static final int LARGEST_SIZE = 1 << 16;

  static Config read(Path file) {
    try {
      JsonElement json =
          Limits.shallowJson(Files.readString(FileNames.requireFile(file, 16, "a configuration")));
      if (!json.isJsonObject()) {
        throw new IOException("it holds no settings");
      }
      return new Config(file, json.getAsJsonObject());
    } catch (IOException e) {
      throw FileNames.unreadable(file, "a configuration", e);
    } catch (JsonParseException e) {
      throw new BadInputException(
          file + " cannot be read as a configuration (it is not valid JSON).", e);
    }
  }

  String text(String key, String otherwise) {
    return value(key, otherwise, JsonElement::getAsString);
  }

  boolean flag(String key, boolean otherwise) {
    return value(key, otherwise, JsonElement::getAsBoolean);
  }

  float number(String key, float otherwise) {
    return value(key, otherwise, JsonElement::getAsFloat);
  }

  /** One number or a list of them; none if the key is absent. */
  float[] numbers(String key) {
    return value(
        key,
        new float[0],
        v ->
            v.isJsonArray() ? new Gson().fromJson(v, float[].class) : new float[] {v.getAsFloat()});
  }

  /** A size may be given as an equal height and width. */
  int size(String key, int otherwise) {
    float[] sizes = numbers(key);
    require(
        IntStream.range(0, sizes.length)
            .allMatch(i -> sizes[i] == sizes[0] && sizes[i] >= 1 && sizes[i] <= LARGEST_SIZE),
        key);
    return sizes.length == 0 ? otherwise : (int) sizes[0];
  }

  long count(String key) {
    return value(key, 0L, JsonElement::getAsLong);
  }

  /** The settings under a key; none if it is absent. */
  Config part(String key) {
    return new Config(file, value(key, new JsonObject(), JsonElement::getAsJsonObject));
  }

  void require(boolean isSupported, String key) {
    if (!isSupported) {
      throw unsupported(key);
    }
  }

  private <T> T value(String key, T otherwise, Function<JsonElement, T> reader) {
    try {
      return json.has(key) && !json.get(key).isJsonNull() ? reader.apply(json.get(key)) : otherwise;
    } catch (IllegalStateException
        | IllegalArgumentException
        | UnsupportedOperationException
        | JsonParseException e) {
      throw unsupported(key);
    }
  }

  private BadInputException unsupported(String key) {
    return new BadInputException(
        "%s sets %s to %s, which is not supported.".formatted(file, key, json.get(key)));
  }
}
