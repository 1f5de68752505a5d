package org.spectralmargins.learn.pixels;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Progress;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.learn.ClassifierKind;
import org.spectralmargins.learn.Model;
import org.spectralmargins.learn.Trained;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.data.PatientSplit;
import org.spectralmargins.learn.model.Familiarity;
import org.spectralmargins.learn.model.Metrics;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.Predictor;
import org.spectralmargins.learn.model.Validation;
import org.spectralmargins.learn.pixels.method.PixelClassifier;
import org.spectralmargins.learn.pixels.method.PixelMethod;
import org.spectralmargins.learn.sample.FamiliarityFit;
import org.spectralmargins.learn.sample.HoldOut;
import org.spectralmargins.learn.sample.LabelledSlide;
import org.spectralmargins.learn.sample.LabelledTile;
import org.spectralmargins.learn.sample.Sampler;
import org.spectralmargins.learn.sample.SlidePixels;

/** A classifier of pixels as a kind that can be trained, saved and loaded. */
public record PixelKind(PixelMethod method, PixelOptions options) implements ClassifierKind {
  private static final String FILE = "classifier.json";

  /** The pixels in the side of a block whose spectrum is familiar or not. */
  private static final int BLOCK_SIDE = 8;

  @Override
  public String key() {
    return method.key();
  }

  /**
   * A first fit is scored on what was held out of it. Nothing is chosen by that score, so the model
   * is then fitted to all slides but those that the dataset itself keeps for validation.
   */
  @Override
  public Trained train(Training training) {
    PatientSplit split = training.split();
    PixelData all = folds(training).data();
    PixelData data = all.of(split.learnablePatients());
    requireEveryClass(data);
    PixelClassifier classifier = fit(data, training, "Training", training.onEpoch());
    Sampler sampler = new Sampler(all.slides().stream().map(SlidePixels::source).toList());
    List<LabelledTile> tiles = sampler.inFairOrder(training.seed());
    HoldOut holdOut = HoldOut.of(split, tiles);
    PixelData held = all.only(slide -> i -> holdOut.holds(slide.tiles().get(i)));
    PixelData rest = all.only(slide -> i -> !holdOut.holds(slide.tiles().get(i)));
    Validation validation = Validation.NONE;
    if (split.isGiven() || (classCount(rest) >= 2 && classCount(held) >= 2)) {
      PixelClassifier scored =
          split.isGiven() ? classifier : fit(rest, training, "Validating", epoch -> {});
      Metrics metrics = held.joined().classifiedBy(scored, training.positive()).metrics();
      validation = Validation.of(holdOut.patients(), metrics);
    }
    FamiliarityFit familiar =
        new FamiliarityFit(null, BLOCK_SIDE)
            .addTiles(tiles, holdOut, LabelledSlide::image, 4 * BLOCK_SIDE, training.progress());
    return trained(classifier, data, training, validation, familiar.result());
  }

  @Override
  public PixelClassifier load(ModelCard card, Path folder, Progress progress) throws IOException {
    try {
      PixelClassifier classifier =
          new Gson().fromJson(Files.readString(folder.resolve(FILE)), method.type());
      if (classifier == null
          || !classifier.fits(card.input().channels().size(), card.classes().size())) {
        throw new IOException("its classifier does not agree with its card");
      }
      return classifier;
    } catch (JsonParseException | IllegalArgumentException | NoSuchFileException e) {
      throw new IOException("its " + FILE + " is missing or damaged", e);
    }
  }

  @Override
  public Predictor predictor(Model model) {
    if (model.card().pixels() == null) {
      throw model.unlikeItsKind();
    }
    return new PixelPredictor(model);
  }

  @Override
  public Pixels folds(Training all) {
    return new Pixels(
        this, PixelData.read(all.split().dataset(), options, all.seed(), all.progress()));
  }

  /** A dataset's pixels, read once for any number of fits. */
  public record Pixels(PixelKind kind, PixelData data) implements Folds {
    @Override
    public Trained train(Training fold) {
      return fit(data.of(fold.split().dataset().patients()), fold);
    }

    /** Fits some of the pixels, without validating. */
    public Trained fit(PixelData some, Training fold) {
      int[] counts = some.counts();
      int positives = counts[ClassNames.indexOf(some.classes(), fold.positiveName())];
      if (positives == 0 || positives == Arrays.stream(counts).sum()) {
        throw new BadInputException(
            "In one fold, the valid pixels of %s that are left to train on lack a class."
                .formatted(data.source()));
      }
      PixelClassifier classifier = kind.fit(some, fold, "Training " + kind.key(), epoch -> {});
      return kind.trained(classifier, some, fold, Validation.NONE, null);
    }

    /** A tree uses every thread itself. */
    @Override
    public boolean areSerial() {
      return kind.method != PixelMethod.TREE;
    }

    @Override
    public List<String> notes() {
      return data.notes();
    }
  }

  private PixelClassifier fit(
      PixelData data, Training training, String task, Consumer<Training.Epoch> onEpoch) {
    AtomicInteger epoch = new AtomicInteger();
    return method.fit(
        data.joined(),
        data.classes().size(),
        new PixelMethod.Schedule(
            options.depth(),
            training.epochs().orElse(PixelMethod.PUBLISHED_EPOCHS),
            training.seed(),
            training.progress().task(task),
            loss -> onEpoch.accept(new Training.Epoch(epoch.incrementAndGet(), loss, Double.NaN))));
  }

  private Trained trained(
      PixelClassifier classifier,
      PixelData data,
      Training training,
      Validation validation,
      @Nullable Familiarity familiarity) {
    return new Trained(
        data.card(method, training.positiveName(), training.seed(), validation)
            .withFamiliarity(familiarity),
        classifier,
        folder -> Files.writeString(folder.resolve(FILE), new Gson().toJson(classifier)));
  }

  private static long classCount(PixelData data) {
    return Arrays.stream(data.counts()).filter(count -> count > 0).count();
  }

  private static void requireEveryClass(PixelData data) {
    int[] counts = data.counts();
    for (int label = 0; label < counts.length; label++) {
      if (counts[label] == 0) {
        throw new BadInputException(
            "The class %s in %s covers no valid pixel to train on."
                .formatted(data.classes().get(label), data.source()));
      }
    }
  }
}
