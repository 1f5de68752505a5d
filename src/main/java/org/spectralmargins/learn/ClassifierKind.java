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
import org.spectralmargins.learn.pixels.PixelKind;
import org.spectralmargins.learn.pixels.PixelOptions;
import org.spectralmargins.learn.pixels.method.PixelMethod;

/** A family of classifiers. A new kind is one class, listed as a service of this interface. */
public interface ClassifierKind {
  /** Its name in the {@code model} key and in model files. It never changes. */
  String key();

  /** Trains a classifier, writes its files into {@code folder}, and returns its card. */
  ModelCard train(Training training, Path folder) throws IOException;

  /** Hears that the model file is written, so that whatever would resume its training can go. */
  default void afterSaving() throws IOException {}

  /** Loads the files that {@link #train} wrote. They may be deleted once this returns. */
  Classifier load(ModelCard card, Path folder, Progress progress) throws IOException;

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
