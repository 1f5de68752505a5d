package org.spectralmargins.network;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.TemporaryFolder;
import org.spectralmargins.learn.ClassifierKind;
import org.spectralmargins.learn.Trained;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.model.Classifier;
import org.spectralmargins.learn.model.ModelCard;

/** A kind of network that is trained in an engine, by the {@link TrainingLoop}. */
public abstract class NetworkKind implements ClassifierKind {
  protected final NetworkOptions options;
  private final @Nullable Path checkpoints;

  /** Without a folder for its checkpoints, a run cannot be resumed. */
  protected NetworkKind(NetworkOptions options, @Nullable Path checkpoints) {
    this.options = options;
    this.checkpoints = checkpoints;
  }

  /**
   * The same kind with the user's choices, of which it refuses those that it has no use for.
   *
   * @param folder in which a run can outlast its process
   */
  public abstract NetworkKind with(NetworkOptions chosen, @Nullable Path folder);

  /** Trains in an engine that is starting, and which the result keeps. */
  protected abstract Trained train(Training training, Engine engine, Path checkpointFolder)
      throws IOException;

  @Override
  public final Trained train(Training training) throws IOException {
    Engine engine = new Engine(training.progress());
    Trained trained = null;
    try (TemporaryFolder temporary = TemporaryFolder.create()) {
      trained = train(training, engine, Objects.requireNonNullElse(checkpoints, temporary.path()));
      return trained;
    } finally {
      if (trained == null) {
        engine.close();
      }
    }
  }

  @Override
  public final void afterSaving() throws IOException {
    if (checkpoints != null) {
      Checkpoints.discard(checkpoints);
    }
  }

  @Override
  public final Classifier load(ModelCard card, Path folder, Progress progress) throws IOException {
    return NetworkClassifier.load(card, folder, progress);
  }
}
