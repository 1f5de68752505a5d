package org.spectralmargins.network;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Channel;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Resize;
import org.spectralmargins.learn.model.Patches;

/**
 * How to run the SavedModel in a model file.
 *
 * @param side the side of its patches, or 0 if it is the card's
 * @param logits whether its outputs are still to be turned into probabilities
 * @param linearRgb whether the card's features are linear colours, which it takes as sRGB levels
 * @param frameBands the bands in each of TimeSformer's frames; 0 for other networks
 */
public record Serving(
    Precision precision, int side, boolean logits, boolean linearRgb, int frameBands) {
  /** For a network that takes and gives just what its card says. */
  public static final Serving PLAIN = new Serving(Precision.FP32, 0, false, false, 0);

  private static final String FILE = "serving.json";

  public static Serving of(Blueprint.Published network, Features features, Precision precision) {
    int frameBands =
        network.architecture() instanceof Architecture.Transformer t ? t.frameBands() : 0;
    return new Serving(precision, network.side(), false, features.linearRgb(), frameBands);
  }

  static Serving read(Path modelFolder) throws IOException {
    Path file = modelFolder.resolve(FILE);
    if (!Files.exists(file)) {
      return PLAIN;
    }
    try {
      Serving serving = new Gson().fromJson(Files.readString(file), Serving.class);
      if (serving == null || serving.precision == null || serving.side < 0 || serving.side > 1024) {
        throw new IOException("its " + FILE + " is incomplete");
      }
      return serving;
    } catch (JsonParseException e) {
      throw new IOException("its " + FILE + " is damaged", e);
    }
  }

  public void write(Path modelFolder) throws IOException {
    Files.writeString(modelFolder.resolve(FILE), new Gson().toJson(this));
  }

  /** The patches as the network takes them. */
  Patches fit(Patches patches) {
    Patches resized = resized(patches);
    return linearRgb ? Features.encoded(resized) : resized;
  }

  private Patches resized(Patches patches) {
    if (side == 0 || side == patches.width()) {
      return patches;
    }
    Patches resized = Patches.blank(patches.count(), side, patches.channels());
    Metadata bands = Metadata.of("patch", Channel.allNumbered(patches.channels()));
    for (int i = 0; i < patches.count(); i++) {
      Cube patch =
          Resize.of(
              Cube.of(patches.width(), patches.width(), bands, patches.planes(i)),
              (double) patches.width() / side);
      resized.put(i, patch.read(patch.bounds()));
    }
    return resized;
  }

  /** From the network's outputs. One output a patch stands for the second of two classes. */
  float[] probabilities(float[] outputs, int patches) {
    float[] scores = outputs;
    if (outputs.length == patches) {
      scores = new float[2 * patches];
      for (int i = 0; i < patches; i++) {
        scores[2 * i] = logits ? 0 : 1 - outputs[i];
        scores[2 * i + 1] = outputs[i];
      }
    }
    float[] probabilities = logits ? softmax(scores, scores.length / patches) : scores;
    for (float probability : probabilities) {
      if (probability < -1e-3 || probability > 1 + 1e-3) {
        throw new BadInputException(
            "The network gave a probability outside 0 to 1; import it again with \"scores\" set to"
                + " logits.");
      }
    }
    return probabilities;
  }

  private static float[] softmax(float[] logits, int classes) {
    float[] probabilities = new float[logits.length];
    for (int i = 0; i < logits.length; i++) {
      double sum = 0;
      for (int c = 0; c < classes; c++) {
        sum += Math.exp(logits[i - i % classes + c] - logits[i]);
      }
      probabilities[i] = (float) (1 / sum);
    }
    return probabilities;
  }
}
