package org.spectralmargins.learn;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.TemporaryFolder;
import org.spectralmargins.io.labels.ClassNames;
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

  private Model(Path file, ModelCard card, Progress progress) {
    this.file = file;
    this.card = card;
    this.progress = progress;
  }

  /** Reads just the card, so that an image that does not fit is refused at once. */
  public static Model open(Path file, Progress progress) {
    return open(file, null, progress);
  }

  /** The same, to find another of its classes than its own positive one, if one is named. */
  public static Model open(Path file, @Nullable String positive, Progress progress) {
    ModelCard card = ModelFile.readCard(file);
    int index =
        positive == null ? card.positiveIndex() : ClassNames.indexOf(card.classes(), positive);
    if (index < 0) {
      throw new BadInputException(
          "%s has no class \"%s\", only %s."
              .formatted(file, positive, String.join(", ", card.classes())));
    }
    return new Model(file, card.withPositive(index), progress);
  }

  /** A classifier that has just been trained, and has no file. It is named after its kind. */
  public static Model of(ModelCard card, Classifier classifier) {
    Model model = new Model(Path.of(card.kind()), card, Progress.NONE);
    model.classifier = classifier;
    return model;
  }

  public String name() {
    return FileNames.name(file);
  }

  public ModelCard card() {
    return card;
  }

  /** The image as a classifier of patches reads it. */
  public FittedImage fit(Cube image) {
    if (card.pixels() != null) {
      throw new BadInputException(
          name() + " classifies single pixels, but this takes a classifier of patches.");
    }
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
      classifier = null;
    }
  }
}
