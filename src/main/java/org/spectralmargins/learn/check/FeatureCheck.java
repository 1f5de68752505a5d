package org.spectralmargins.learn.check;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.Workers;
import org.spectralmargins.learn.pixels.PixelData;
import org.spectralmargins.learn.pixels.method.Moments;
import org.spectralmargins.learn.pixels.method.PixelSample;

/**
 * One feature within one class.
 *
 * @param patients those who have valid pixels of the class, in the dataset's order
 * @param acrossPatients whether the patients differ
 * @param normality of all their pixels together
 */
public record FeatureCheck(
    String feature,
    String className,
    List<Spread> patients,
    KruskalWallis acrossPatients,
    KolmogorovSmirnov normality) {

  /** One patient's values. */
  public record Spread(String patient, int pixels, Moments moments) {}

  /** Every feature of every class that has valid pixels, class by class. */
  public static List<FeatureCheck> of(PixelData data, Progress progress) {
    List<FeatureCheck> checks = new ArrayList<>();
    for (int label = 0; label < data.classes().size(); label++) {
      String className = data.classes().get(label);
      Map<String, PixelSample> samples = byPatient(data, label);
      List<String> names = data.input().names();
      FeatureCheck[] each = new FeatureCheck[samples.isEmpty() ? 0 : names.size()];
      Workers.forEach(
          each.length,
          progress.task("Checking " + className),
          () -> f -> each[f] = of(samples, f, names.get(f), className));
      checks.addAll(List.of(each));
    }
    return checks;
  }

  public int pixels() {
    return patients.stream().mapToInt(Spread::pixels).sum();
  }

  private static Map<String, PixelSample> byPatient(PixelData data, int label) {
    PixelData ofClass = data.only(slide -> i -> slide.sample().labels()[i] == label);
    Map<String, PixelSample> samples = new LinkedHashMap<>();
    for (String patient : data.dataset().patients()) {
      samples.put(patient, ofClass.of(List.of(patient)).joined());
    }
    samples.values().removeIf(sample -> sample.count() == 0);
    return samples;
  }

  private static FeatureCheck of(
      Map<String, PixelSample> samples, int feature, String name, String className) {
    FloatBuffer all =
        FloatBuffer.allocate(samples.values().stream().mapToInt(PixelSample::count).sum());
    List<float[]> groups = new ArrayList<>();
    List<Spread> patients = new ArrayList<>();
    samples.forEach(
        (patient, sample) -> {
          float[] values = sample.column(feature);
          Arrays.sort(values);
          groups.add(values);
          all.put(values);
          patients.add(new Spread(patient, values.length, Moments.of(values)));
        });
    Arrays.sort(all.array());
    return new FeatureCheck(
        name,
        className,
        patients,
        KruskalWallis.of(groups, all.array()),
        KolmogorovSmirnov.of(all.array()));
  }
}
