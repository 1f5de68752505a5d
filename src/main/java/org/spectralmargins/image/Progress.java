package org.spectralmargins.image;

/** Hears how far long work has come, and stops it. May be called from any thread. */
@FunctionalInterface
public interface Progress {
  Progress NONE = (task, fraction) -> {};

  /**
   * Reports that {@code fraction} (0 to 1) of the task is done.
   *
   * @throws java.util.concurrent.CancellationException if the user has asked to stop
   */
  void update(String task, double fraction);

  /** Tells the user something that cannot wait for the results, such as how long work will take. */
  default void announce(String sentence) {}

  /** One named task of this progress. */
  default Task task(String name) {
    return fraction -> update(name, fraction);
  }

  /** The progress of a single task. */
  @FunctionalInterface
  interface Task {
    Task NONE = fraction -> {};

    void update(double fraction);
  }
}
