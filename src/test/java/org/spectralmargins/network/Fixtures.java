package org.spectralmargins.network;

import com.google.gson.Gson;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.spectralmargins.image.Cube;
import org.spectralmargins.testing.Cubes;

/** The checkpoints that scripts/fixtures/networks.py writes, and what PyTorch made of them. */
public final class Fixtures {
  public static final int SIDE = 16;
  public static final int PATCHES = 4;

  private Fixtures() {}

  public static Path folder(String kind) {
    return Path.of("src/test/resources/networks", kind);
  }

  public static float[] expected(String kind, String key) throws IOException {
    var json = JsonParser.parseString(Files.readString(folder(kind).resolve("expected.json")));
    return new Gson().fromJson(json.getAsJsonObject().get(key), float[].class);
  }

  /** The script's formula for its input. */
  public static float value(int patch, int x, int y, int band) {
    return ((7 + 4 * patch) * x + 13 * y + 29 * band + 31 * patch + x * y * band) % 101 / 100f;
  }

  /** The four patches in a row, as one image. */
  public static Cube strip(int bands) {
    return Cubes.of(
        PATCHES * SIDE, SIDE, bands, (x, y, band) -> value(x / SIDE, x % SIDE, y, band));
  }

  /** The second logit less the first, for each patch. It is all that two probabilities tell. */
  public static double[] logOdds(String kind, String key) throws IOException {
    var logits = expected(kind, key);
    return IntStream.range(0, PATCHES)
        .mapToDouble(i -> logits[2 * i + 1] - logits[2 * i])
        .toArray();
  }
}
