package org.spectralmargins.network.imported;

import java.io.IOException;
import java.nio.file.Path;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Progress;
import org.spectralmargins.learn.ClassifierKind;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.Trained;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.model.Classifier;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.Predictor;
import org.spectralmargins.learn.patches.PatchPredictor;
import org.spectralmargins.network.NetworkClassifier;

/** Someone else's SavedModel. It runs here, but is not trained here. */
public final class ImportedKind implements ClassifierKind {
  static final String KEY = "imported";

  @Override
  public String key() {
    return KEY;
  }

  @Override
  public Trained train(Training training) {
    throw new BadInputException(
        "An imported model cannot be trained; give its model file instead.");
  }

  @Override
  public Classifier load(ModelCard card, Path folder, Progress progress) throws IOException {
    return NetworkClassifier.load(card, folder, progress);
  }

  @Override
  public Predictor predictor(Model model) {
    return new PatchPredictor(model);
  }
}
