package org.spectralmargins.network;

import java.util.List;
import java.util.function.Supplier;
import org.spectralmargins.learn.model.Classifier;
import org.spectralmargins.learn.model.Patches;

/** What a {@link TrainingLoop} teaches a network, and what it tests it on. */
public interface Lessons {
  /**
   * The batch of one step. It depends on its arguments and the seed alone, so a resumed run is the
   * same run.
   *
   * @param withHeldOut whether what was held out may be in it
   */
  Batch batch(int epoch, int step, boolean withHeldOut);

  /** What is held out, a batch at a time; none if nothing could be spared. */
  List<Question> heldOut();

  /** Shows the network as it is when it is about to learn from what was held out. */
  default void beforeHeldOutJoins(Classifier network) {}

  /** What the user is told of the data, such as "3000 patches". */
  String describe();

  /** The targets are in the order of the network's outputs. A patch's add up to 1, or to 0. */
  record Batch(Patches patches, float[] targets) {}

  /** The true class of each of the network's answers to some patches, or -1 to pass it over. */
  record Question(Supplier<Patches> patches, int[] truth) {}
}
