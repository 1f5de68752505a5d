package org.spectralmargins.augment;

import java.util.function.IntConsumer;

/** Moves each pixel of a picture away from its own grey, or towards it. */
record Saturation(float factor) implements Dye {
  /** The luma of ITU-R BT.601. */
  static float grey(float[][] rgb, int i) {
    return 0.299f * rgb[0][i] + 0.587f * rgb[1][i] + 0.114f * rgb[2][i];
  }

  @Override
  public IntConsumer prepare(float[][] planes, int count) {
    float[] greys = new float[count];
    for (int i = 0; i < count; i++) {
      greys[i] = grey(planes, i);
    }
    return band -> {
      float[] plane = planes[band];
      for (int i = 0; i < count; i++) {
        plane[i] = Ramp.clip(greys[i] + factor * (plane[i] - greys[i]));
      }
    };
  }
}
