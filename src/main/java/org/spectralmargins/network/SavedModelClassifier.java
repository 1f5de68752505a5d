package org.spectralmargins.network;

import java.io.IOException;
import java.nio.file.Path;
import org.spectralmargins.image.Progress;
import org.spectralmargins.learn.model.Classifier;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.Patches;

/** A SavedModel, running in an engine of its own. */
final class SavedModelClassifier implements Classifier {
  /** Its folder in a model file. */
  static final String FOLDER = "saved_model";

  private final Engine engine;

  private SavedModelClassifier(Engine engine) {
    this.engine = engine;
  }

  /** Loads the network, and tries it on one patch to see that it agrees with its card. */
  static Classifier load(ModelCard card, Path modelFolder, Progress progress) throws IOException {
    Classifier classifier = null;
    Engine engine = new Engine(progress);
    try {
      engine.send(new Request.Load(modelFolder.resolve(FOLDER).toString())).get();
      Patches trial = Patches.blank(1, card.input().inputSide(), card.projection().length);
      if (engine.send(new Request.Predict(Request.Tensor.of(trial))).get().length
          != card.classes().size()) {
        throw new IOException("its network and its card differ in their classes");
      }
      classifier = new SavedModelClassifier(engine);
      return classifier;
    } catch (Engine.RefusedException e) {
      throw new IOException(e.getMessage(), e);
    } finally {
      if (classifier == null) {
        engine.close();
      }
    }
  }

  @Override
  public float[] classify(Patches patches) {
    return engine.send(new Request.Predict(Request.Tensor.of(patches))).get();
  }

  @Override
  public void close() {
    engine.close();
  }
}
