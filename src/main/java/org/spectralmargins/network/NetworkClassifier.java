package org.spectralmargins.network;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.spectralmargins.image.Progress;
import org.spectralmargins.learn.Trained;
import org.spectralmargins.learn.model.Classifier;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.Patches;
import org.spectralmargins.spectral.ground.Tissue;

/**
 * A network that runs in an engine of its own: a SavedModel, or one that was just trained there.
 */
public final class NetworkClassifier implements Classifier {
  /** Its folder in a model file. */
  public static final String FOLDER = "saved_model";

  private final Engine engine;
  private final Serving serving;

  private NetworkClassifier(Engine engine, Serving serving) {
    this.engine = engine;
    this.serving = serving;
  }

  /** The network that an engine is training, as it is at the time. */
  public static Classifier of(Engine engine, Serving serving) {
    return new NetworkClassifier(engine, serving);
  }

  /** The network that an engine has trained. Closing the result closes the engine. */
  public static Trained trained(ModelCard card, Engine engine, Blueprint network, Serving serving) {
    return new Trained(
        card,
        new NetworkClassifier(engine, serving),
        folder -> {
          engine.send(new Request.Export(network, folder.resolve(FOLDER).toString())).get();
          serving.write(folder);
        });
  }

  /** Loads the network, and tries it on one patch to see that it agrees with its card. */
  public static Classifier load(ModelCard card, Path modelFolder, Progress progress)
      throws IOException {
    Serving serving = Serving.read(modelFolder);
    Precision precision = Bf16Probe.check(serving.precision(), progress);
    Classifier checked = null;
    Engine engine = new Engine(progress);
    try {
      engine.send(new Request.Load(modelFolder.resolve(FOLDER).toString(), precision)).get();
      Classifier classifier = new NetworkClassifier(engine, serving);
      Patches trial = Patches.blank(1, card.input().inputSide(), card.projection().length);
      int answers = card.dense() == null ? 1 : Tissue.CELLS_PER_PATCH * Tissue.CELLS_PER_PATCH;
      if (classifier.classify(trial).length != answers * card.classes().size()) {
        throw new IOException("its network and its card differ in their classes");
      }
      checked = classifier;
      return checked;
    } catch (Engine.RefusedException e) {
      throw e.asUnreadable();
    } finally {
      if (checked == null) {
        engine.close();
      }
    }
  }

  @Override
  public float[] classify(Patches patches) {
    float[] outputs =
        engine.send(new Request.Predict(Request.Tensor.of(serving.fit(patches)))).get();
    return serving.probabilities(outputs, patches.count());
  }

  @Override
  public Answers answer(Patches patches) {
    float[] all = engine.send(new Request.Describe(Request.Tensor.of(serving.fit(patches)))).get();
    int end = 2 + Math.round(all[0]) * patches.count();
    return new Answers(
        serving.probabilities(Arrays.copyOfRange(all, 2, end), patches.count()),
        Arrays.copyOfRange(all, end, all.length),
        (int) all[1]);
  }

  Serving serving() {
    return serving;
  }

  /** A transformer's attention rollout for one patch, ordered by frame, row and column. */
  float[] rollout(Patches patch) {
    return engine.send(new Request.Attend(Request.Tensor.of(serving.fit(patch)))).get();
  }

  @Override
  public void close() {
    engine.close();
  }
}
