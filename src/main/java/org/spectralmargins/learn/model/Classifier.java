package org.spectralmargins.learn.model;

/** A trained classifier that is ready to run. Thread safe. */
public interface Classifier extends AutoCloseable {
  /**
   * The probability of each class for each patch, ordered by patch and then class. A dense network
   * gives them for each cell of each patch, row by row.
   */
  float[] classify(Patches patches);

  /** The same, with what a network makes of each patch or block of cells before its last layer. */
  default Answers answer(Patches patches) {
    return new Answers(classify(patches), new float[0], 0);
  }

  /** The structure has so many values for each place; none, if the classifier has none to show. */
  record Answers(float[] probabilities, float[] structure, int structureSize) {
    /** How unlike some training data one place is; NaN if the two do not go together. */
    public float strangeness(Cloud familiar, int place) {
      return familiar.size() == structureSize && (place + 1) * structureSize <= structure.length
          ? familiar.strangeness(structure, place * structureSize)
          : Float.NaN;
    }
  }

  @Override
  void close();
}
