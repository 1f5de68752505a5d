package org.spectralmargins.network.imported;

import java.io.IOException;
import java.nio.file.Path;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Progress;
import org.spectralmargins.learn.ClassifierKind;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.model.Classifier;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.network.SavedModelClassifier;

/** Someone else's SavedModel. It runs here, but is not trained here. */
public final class ImportedKind implements ClassifierKind {
  static final String KEY = "imported";

  @Override
  public String key() {
    return KEY;
  }

  @Override
  public ModelCard train(Training training, Path folder) {
    throw new BadInputException(
        "An imported model cannot be trained; give its model file instead.");
  }

  @Override
  public Classifier load(ModelCard card, Path folder, Progress progress) throws IOException {
    return SavedModelClassifier.load(card, folder, progress);
  }
}
