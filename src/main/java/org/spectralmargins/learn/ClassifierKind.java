package org.spectralmargins.learn;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.spectralmargins.image.Progress;
import org.spectralmargins.learn.model.Classifier;
import org.spectralmargins.learn.model.ModelCard;
import org.spectralmargins.learn.model.Predictor;
import org.spectralmargins.learn.pixels.PixelKind;
import org.spectralmargins.learn.pixels.PixelOptions;
import org.spectralmargins.learn.pixels.method.PixelMethod;

/** A family of classifiers. A new kind is one class, listed as a service of this interface. */
public interface ClassifierKind {
  /** Its name in the {@code model} key and in model files. It never changes. */
  String key();

  /** Trains a model, which stays in memory until it is closed. */
  Trained train(Training training) throws IOException;

  /** Hears that the model file is written, so that whatever would resume its training can go. */
  default void afterSaving() throws IOException {}

  /** Loads the files that {@link Trained#save} wrote. They may be deleted once this returns. */
  Classifier load(ModelCard card, Path folder, Progress progress) throws IOException;

  /** How a model of this kind is run over an image. It loads the classifier only to classify. */
  Predictor predictor(Model model);

  /** For training many times on parts of one dataset, which it may therefore read at once. */
  default Folds folds(Training all) {
    return this::train;
  }

  /** Trains the folds of one dataset. */
  @FunctionalInterface
  interface Folds {
    Trained train(Training fold) throws IOException;

    /** Whether a fold takes one thread, so that several are best trained side by side. */
    default boolean areSerial() {
      return false;
    }

    /** What a reader of the scores must know of the samples. */
    default List<String> notes() {
      return List.of();
    }
  }

  static Optional<ClassifierKind> withKey(String key) {
    return all().filter(kind -> kind.key().equals(key)).findFirst();
  }

  static List<String> keys() {
    return all().map(ClassifierKind::key).toList();
  }

  private static Stream<ClassifierKind> all() {
    return Stream.concat(
        ServiceLoader.load(ClassifierKind.class, ClassifierKind.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get),
        Arrays.stream(PixelMethod.values())
            .map(method -> new PixelKind(method, PixelOptions.DEFAULTS)));
  }
}
