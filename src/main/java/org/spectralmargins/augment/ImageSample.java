package org.spectralmargins.augment;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.SparseSample;

/** A few pixels of an image, read only if an operation asks what the image is like. */
final class ImageSample {
  private final Cube image;
  private final List<Step> steps = new ArrayList<>();
  private float @Nullable [][] planes;

  ImageSample(Cube image) {
    this.image = image;
  }

  /** The pixels before any change. */
  float[][] planes() {
    if (planes == null) {
      boolean few = image.channelCount() <= 3;
      planes = new SparseSample(image, few ? 256 : 48, few ? 16 : 4).planes();
    }
    return planes;
  }

  /** Takes note of a step that changes each pixel by itself. */
  void follow(Step step) {
    steps.add(step);
  }

  /** The pixels after the steps so far. */
  float[][] changed() {
    float[][] changed = Arrays.stream(planes()).map(float[]::clone).toArray(float[][]::new);
    for (int band = 0; band < changed.length; band++) {
      for (Step step : steps) {
        step.apply(band, changed[band], changed[band].length, 1);
      }
    }
    return changed;
  }

  float maximum() {
    float maximum = 0;
    for (float[] plane : changed()) {
      for (float value : plane) {
        maximum = value > maximum ? value : maximum;
      }
    }
    return maximum;
  }
}
