package org.spectralmargins.learn;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.TileCache;
import org.spectralmargins.image.Tiling;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.TemporaryFolder;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.learn.model.Classifier;
import org.spectralmargins.learn.model.FittedImage;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.ModelFile;
import org.spectralmargins.learn.model.ModelImage;
import org.spectralmargins.learn.model.Patches;
import org.spectralmargins.learn.model.Predictor;
import org.spectralmargins.spectral.ground.Tissue;

/** A model file, ready to run. Its classifier is loaded at first use, and unloaded on closing. */
public final class Model implements AutoCloseable {
  private final Path file;
  private final ModelCard card;
  private final Progress progress;
  private @Nullable Classifier classifier;
  private CompletableFuture<?> loading = CompletableFuture.completedFuture(this);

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

  /** How it is run over an image. */
  public Predictor predictor() {
    return kind().predictor(this);
  }

  /**
   * The probability of each class, lazily, with the channels of {@link ModelCard#probabilitiesOf}.
   * There is one pixel for each of the model's own answers: a pixel, a cell or a patch. Glass is
   * classified like all else.
   */
  public Cube apply(Cube image) {
    Predictor predictor = predictor();
    ModelImage seen = predictor.see(image);
    Tiling sites = predictor.sites(seen);
    Mask none = Mask.empty(seen.cells().width(), seen.cells().height());
    Predictor.Scorer lazy =
        (wanted, task) ->
            TileCache.of(
                predictor.scores(seen, wanted::has), sites.tileWidth(), sites.tileHeight());
    return predictor
        .predict(seen, Tissue.plain(none.inverse(), none), lazy, Optional.empty())
        .ofFirst(card.classes().size())
        .samples();
  }

  /** The classifier's answers, with the structure only if the card knows what to compare it to. */
  public Classifier.Answers answer(Patches patches) {
    return card.structure() == null
        ? new Classifier.Answers(classifier().classify(patches), new float[0], 0)
        : classifier().answer(patches);
  }

  /** Checks a cube's bands and pixel size against those that it was made for. */
  public FittedImage fit(Cube image) {
    return card.input().fit(image, "the model " + name());
  }

  /** The refusal of a card that lacks what its kind needs. */
  public BadInputException unlikeItsKind() {
    return new BadInputException(
        "%s cannot be read as a model (its card is not that of a %s)."
            .formatted(file, card.kind()));
  }

  /** Starts to load the classifier while other work goes on. A failure shows at its first use. */
  public Model preloaded() {
    loading = CompletableFuture.runAsync(this::classifier).exceptionally(later -> null);
    return this;
  }

  public synchronized Classifier classifier() {
    if (classifier == null) {
      classifier = load();
    }
    return classifier;
  }

  private ClassifierKind kind() {
    return ClassifierKind.withKey(card.kind())
        .orElseThrow(
            () ->
                new BadInputException(
                    "%s is a \"%s\" model, which this version cannot run."
                        .formatted(file, card.kind())));
  }

  private Classifier load() {
    try (TemporaryFolder folder = TemporaryFolder.create()) {
      ModelFile.unpack(file, folder.path());
      return kind().load(card, folder.path(), progress);
    } catch (IOException e) {
      throw FileNames.unreadable(file, "a model", e);
    }
  }

  @Override
  public void close() {
    loading.join();
    synchronized (this) {
      if (classifier != null) {
        classifier.close();
        classifier = null;
      }
    }
  }
}
