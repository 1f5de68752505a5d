package org.spectralmargins.network.huggingface;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import com.google.gson.annotations.SerializedName;
import com.google.gson.reflect.TypeToken;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.network.StoredWeight;

/** The index of a safetensors file: eight bytes of length, a JSON table, and then the numbers. */
final class Safetensors {
  private static final int MOST_HEADER_BYTES = 16 << 20;

  private record Entry(String dtype, long[] shape, @SerializedName("data_offsets") long[] range) {}

  private Safetensors() {}

  /** Its tensors of floating-point numbers, by name. */
  static Map<String, StoredWeight> index(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      long length =
          ByteBuffer.wrap(Arrays.copyOf(in.readNBytes(Long.BYTES), Long.BYTES))
              .order(ByteOrder.LITTLE_ENDIAN)
              .getLong();
      if (length < 2 || length > MOST_HEADER_BYTES) {
        throw new IOException("it has no header, as when Git LFS has not fetched it");
      }
      Map<String, Entry> table =
          new Gson()
              .fromJson(
                  new String(in.readNBytes((int) length), UTF_8),
                  new TypeToken<Map<String, Entry>>() {});
      Map<String, StoredWeight> weights = new HashMap<>();
      for (Map.Entry<String, Entry> named :
          Objects.requireNonNullElse(table, Map.<String, Entry>of()).entrySet()) {
        for (StoredWeight.Type type : StoredWeight.Type.values()) {
          if (named.getValue() != null && type.name().equals(named.getValue().dtype())) {
            weights.put(named.getKey(), locate(file, Long.BYTES + length, type, named.getValue()));
          }
        }
      }
      return weights;
    } catch (IOException e) {
      throw FileNames.unreadable(file, "safetensors", e);
    } catch (JsonParseException | ArithmeticException e) {
      throw new BadInputException(
          file + " cannot be read as safetensors (its header is damaged).", e);
    }
  }

  private static StoredWeight locate(Path file, long start, StoredWeight.Type type, Entry entry)
      throws IOException {
    if (entry.shape() == null
        || entry.range() == null
        || entry.range().length != 2
        || entry.range()[0] < 0) {
      throw new IOException("its header is damaged");
    }
    StoredWeight weight =
        new StoredWeight(
            file.toAbsolutePath().toString(), start + entry.range()[0], type, entry.shape());
    if (weight.bytes() != entry.range()[1] - entry.range()[0]) {
      throw new IOException("its header is damaged");
    }
    if (entry.range()[1] > Files.size(file) - start) {
      throw new IOException("it is cut short");
    }
    return weight;
  }
}
