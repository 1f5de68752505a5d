package org.spectralmargins.learn.pixels;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Progress;
import org.spectralmargins.learn.ClassifierKind;
import org.spectralmargins.learn.Training;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.data.Slide;
import org.spectralmargins.learn.model.Metrics;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.Validation;
import org.spectralmargins.learn.pixels.method.PixelClassifier;
import org.spectralmargins.learn.pixels.method.PixelMethod;

/** A classifier of pixels as a kind that can be trained, saved and loaded. */
public record PixelKind(PixelMethod method, PixelOptions options) implements ClassifierKind {
  private static final String FILE = "classifier.json";
  private static final int BLOCKS_FOR_EACH_HELD_OUT = 5;

  @Override
  public String key() {
    return method.key();
  }

  /**
   * A first fit is scored on what was held out of it. Nothing is chosen by that score, so the model
   * is then fitted to all slides but those that the dataset itself keeps for validation.
   */
  @Override
  public ModelCard train(Training training, Path folder) throws IOException {
    Dataset dataset = training.split().dataset();
    PixelData all = PixelData.read(dataset, options, training.seed(), training.progress());
    Set<String> heldOut = training.split().heldOut();
    PixelData data =
        all.of(dataset.only(slide -> slide.role() != Slide.Role.VALIDATION).patients());
    requireEveryClass(data);
    PixelMethod.Schedule reported = schedule(training, "Training", true);
    PixelClassifier classifier = fit(data, reported);

    Validation validation;
    if (data.slides().size() < all.slides().size()) {
      validation = Validation.of(heldOut, score(classifier, all.of(heldOut), training));
    } else if (heldOut.isEmpty()) {
      validation = validate(blocks(all, false), blocks(all, true), training);
    } else {
      validation = validate(all.of(training.split().trainingPatients()), all.of(heldOut), training);
    }
    Files.writeString(folder.resolve(FILE), new Gson().toJson(classifier));
    return data.card(method, training.positive(), training.seed(), validation);
  }

  @Override
  public PixelClassifier load(ModelCard card, Path folder, Progress progress) throws IOException {
    try {
      PixelClassifier classifier =
          new Gson().fromJson(Files.readString(folder.resolve(FILE)), method.type());
      if (classifier == null
          || card.pixels() == null
          || !classifier.fits(card.input().channels().size(), card.classes().size())) {
        throw new IOException("its classifier does not agree with its card");
      }
      return classifier;
    } catch (JsonParseException | NoSuchFileException e) {
      throw new IOException("its " + FILE + " is missing or damaged", e);
    }
  }

  /** Fits a classifier as a training run asks, without telling of its epochs. */
  public PixelClassifier fit(PixelData data, Training training, String task) {
    return fit(data, schedule(training, task, false));
  }

  private PixelClassifier fit(PixelData data, PixelMethod.Schedule schedule) {
    return method.fit(data.joined(), data.classes().size(), schedule);
  }

  private PixelMethod.Schedule schedule(Training training, String task, boolean reports) {
    AtomicInteger epoch = new AtomicInteger();
    return new PixelMethod.Schedule(
        options.depth(),
        training.epochs().orElse(PixelMethod.PUBLISHED_EPOCHS),
        training.seed(),
        training.progress().task(task),
        loss -> {
          if (reports) {
            training
                .onEpoch()
                .accept(new Training.Epoch(epoch.incrementAndGet(), loss, Double.NaN));
          }
        });
  }

  private Validation validate(PixelData learned, PixelData held, Training training) {
    if (classCount(learned) < 2 || classCount(held) < 2) {
      return Validation.NONE;
    }
    Metrics metrics = score(fit(learned, training, "Validating"), held, training);
    return Validation.of(training.split().heldOut(), metrics);
  }

  private static Metrics score(PixelClassifier classifier, PixelData held, Training training) {
    return held.joined().classifiedBy(classifier, training.positive()).metrics();
  }

  private static PixelData blocks(PixelData data, boolean held) {
    return data.only(slide -> i -> (slide.blocks()[i] % BLOCKS_FOR_EACH_HELD_OUT == 0) == held);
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
