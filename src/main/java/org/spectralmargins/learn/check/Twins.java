package org.spectralmargins.learn.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.SparseSample;
import org.spectralmargins.learn.data.Dataset;
import org.spectralmargins.learn.data.Slide;

/**
 * Finds an image that a dataset lists under two patients, even as a copy of another name or format.
 */
public final class Twins {
  private static final int RUNS = 64;

  private Twins() {}

  /** A sentence for each. Images count as one if their size and a sample of their pixels agree. */
  public static List<String> in(Dataset dataset) {
    Map<List<Object>, Slide> firsts = new HashMap<>();
    List<String> sentences = new ArrayList<>();
    for (Slide slide : dataset.slides()) {
      Cube image = slide.image();
      List<Object> fingerprint =
          List.of(image.shape(), new SparseSample(image.values(), RUNS).fingerprint());
      Slide first = firsts.computeIfAbsent(fingerprint, key -> slide);
      if (!first.patient().equals(slide.patient())) {
        sentences.add(
            ("%s of the patient %s is the same image as %s of the patient %s. Listed under two"
                    + " patients, it leaks into the validation; give both one patient.")
                .formatted(image.name(), slide.patient(), first.image().name(), first.patient()));
      }
    }
    return sentences;
  }
}
