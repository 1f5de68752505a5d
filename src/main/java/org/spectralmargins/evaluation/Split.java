package org.spectralmargins.evaluation;

import java.util.Locale;

/** What keeps the test samples apart from the training samples. */
public enum Split {
  /** Each patient, or group of patients, is left out in turn. */
  PATIENT("Each fold is tested on patients who stayed out of its training."),
  /** The published split: a tenth of each class's pixels, drawn anew for each fold. */
  PIXEL(
      "The pixel split puts every specimen on both sides, so it overrates a model. Only the"
          + " figures by patient say what to expect of a new one."),
  /** One model, and the slides that the dataset offers for testing it. */
  DATASET("The scores are over all samples of the test slides together.");

  private final String caveat;

  Split(String caveat) {
    this.caveat = caveat;
  }

  public static Split withKey(String key) {
    return valueOf(key.toUpperCase(Locale.ROOT));
  }

  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** What a reader of the scores must know. */
  public String caveat() {
    return caveat;
  }
}
