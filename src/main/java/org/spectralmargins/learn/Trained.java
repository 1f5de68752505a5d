package org.spectralmargins.learn;

import java.io.IOException;
import java.nio.file.Path;
import org.spectralmargins.io.Output;
import org.spectralmargins.io.TemporaryFolder;
import org.spectralmargins.learn.model.Classifier;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.ModelFile;

/**
 * A model that has just been trained. It runs without a file, and saving it is a step of its own.
 *
 * @param files writes what {@link ClassifierKind#load} will need into a folder
 */
public record Trained(ModelCard card, Classifier classifier, Output.Content files)
    implements AutoCloseable {

  public Model model() {
    return Model.of(card, classifier);
  }

  public void save(Path file) throws IOException {
    try (TemporaryFolder folder = TemporaryFolder.create()) {
      files.writeTo(folder.path());
      ModelFile.write(card, folder.path(), file);
    }
  }

  @Override
  public void close() {
    classifier.close();
  }
}
