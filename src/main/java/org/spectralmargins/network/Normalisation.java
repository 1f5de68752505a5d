package org.spectralmargins.network;

import java.io.Serializable;

/** What a network subtracts from each channel, and what it then divides by. */
public record Normalisation(float[] means, float[] deviations) implements Serializable {
  public static Normalisation none(int channels) {
    return new Normalisation(new float[] {0}, new float[] {1}).repeatedFor(channels);
  }

  /** Repeats the channels in turn, as a widened stem repeats its kernels. */
  public Normalisation repeatedFor(int channels) {
    Normalisation repeated = new Normalisation(new float[channels], new float[channels]);
    for (int c = 0; c < channels; c++) {
      repeated.means[c] = means[c % means.length];
      repeated.deviations[c] = deviations[c % deviations.length];
    }
    return repeated;
  }
}
