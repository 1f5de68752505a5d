package org.spectralmargins.learn;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.TemporaryFolder;
import org.spectralmargins.learn.model.Classifier;
import org.spectralmargins.learn.model.FittedImage;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.ModelFile;

/** A model file, ready to run. Its classifier is loaded at first use, and unloaded on closing. */
public final class Model implements AutoCloseable {
  private final Path file;
  private final ModelCard card;
  private final Progress progress;
  private @Nullable Classifier classifier;

  private Model(Path file, Progress progress) {
    this.file = file;
    this.card = ModelFile.readCard(file);
    this.progress = progress;
  }

  /** Reads just the card, so that an image that does not fit is refused at once. */
  public static Model open(Path file, Progress progress) {
    return new Model(file, progress);
  }

  public String name() {
    return FileNames.name(file);
  }

  public ModelCard card() {
    return card;
  }

  public FittedImage fit(Cube image) {
    return card.input().fit(image, "the model " + name());
  }

  public synchronized Classifier classifier() {
    if (classifier == null) {
      classifier = load();
    }
    return classifier;
  }

  private Classifier load() {
    ClassifierKind kind =
        ClassifierKind.withKey(card.kind())
            .orElseThrow(
                () ->
                    new BadInputException(
                        "%s is a \"%s\" model, which this version cannot run."
                            .formatted(file, card.kind())));
    try (TemporaryFolder folder = TemporaryFolder.create()) {
      ModelFile.unpack(file, folder.path());
      return kind.load(card, folder.path(), progress);
    } catch (IOException e) {
      throw FileNames.unreadable(file, "a model", e);
    }
  }

  @Override
  public synchronized void close() {
    if (classifier != null) {
      classifier.close();
    }
  }
}
