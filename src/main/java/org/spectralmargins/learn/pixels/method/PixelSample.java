package org.spectralmargins.learn.pixels.method;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.spectralmargins.learn.model.Classifier;
import org.spectralmargins.learn.model.Patches;
import org.spectralmargins.learn.model.Predictions;

/**
 * Labelled pixels.
 *
 * @param values finite, and ordered by pixel and then feature
 * @param labels each pixel's class, by its place
 */
public record PixelSample(int features, float[] values, int[] labels) {

  /** All of one or more parts. */
  public static PixelSample join(List<PixelSample> parts) {
    int[] labels = parts.stream().flatMapToInt(part -> Arrays.stream(part.labels)).toArray();
    FloatBuffer values = FloatBuffer.allocate(labels.length * parts.get(0).features);
    parts.forEach(part -> values.put(part.values));
    return new PixelSample(parts.get(0).features, values.array(), labels);
  }

  public int count() {
    return labels.length;
  }

  /** The pixels of each class. */
  public int[] counts(int classes) {
    int[] counts = new int[classes];
    Arrays.stream(labels).forEach(label -> counts[label]++);
    return counts;
  }

  /** The pixels whose place passes a test. */
  public PixelSample only(IntPredicate test) {
    int[] kept = IntStream.range(0, count()).filter(test).toArray();
    float[] some = new float[kept.length * features];
    for (int i = 0; i < kept.length; i++) {
      System.arraycopy(values, kept[i] * features, some, i * features, features);
    }
    return new PixelSample(features, some, Arrays.stream(kept).map(i -> labels[i]).toArray());
  }

  /** Without the features that follow the first so many. */
  public PixelSample firstFeatures(int kept) {
    if (kept == features) {
      return this;
    }
    float[] fewer = new float[count() * kept];
    for (int i = 0; i < count(); i++) {
      System.arraycopy(values, i * features, fewer, i * kept, kept);
    }
    return new PixelSample(kept, fewer, labels);
  }

  /** One feature of every pixel. */
  public float[] column(int feature) {
    float[] column = new float[count()];
    for (int i = 0; i < column.length; i++) {
      column[i] = values[i * features + feature];
    }
    return column;
  }

  public Predictions classifiedBy(Classifier classifier, int positive) {
    return Predictions.of(
        classifier.classify(new Patches(count(), 1, 1, features, values)), labels, positive);
  }
}
