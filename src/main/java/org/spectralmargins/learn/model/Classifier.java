package org.spectralmargins.learn.model;

/** A trained classifier that is ready to run. Thread safe. */
public interface Classifier extends AutoCloseable {
  /**
   * The probability of each class for each patch, ordered by patch and then class. A dense network
   * gives them for each cell of each patch, row by row.
   */
  float[] classify(Patches patches);

  @Override
  void close();
}
