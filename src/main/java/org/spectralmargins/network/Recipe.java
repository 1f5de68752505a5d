package org.spectralmargins.network;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.Map;
import org.spectralmargins.io.FileNames;

/**
 * How the engine starts and trains a network.
 *
 * @param pretrained first values by name, or none for random ones. The head may be left out.
 * @param frozen whether those stay as they are
 * @param partSize the most patches to run at once. A larger batch adds up its parts' gradients.
 */
public record Recipe(
    Optimizer optimizer,
    long seed,
    Map<String, StoredWeight> pretrained,
    boolean frozen,
    int partSize,
    Precision precision)
    implements Serializable {
  /** The rule that turns gradients into changes. */
  public enum Optimizer {
    /**
     * Momentum whose singular values are all made about equal, which learns in far fewer steps. The
     * network that predicts and is saved has the running mean of the weights.
     */
    MUON,
    /** Stochastic gradient descent with a Nesterov momentum of 0.9. */
    NESTEROV
  }

  /** Has an engine build a network. Weights that do not fit it are the user's to mend. */
  public Engine.Answer create(Engine engine, Blueprint network) {
    Engine.Answer created = engine.send(new Request.Create(network, this));
    return () -> {
      try {
        return created.get();
      } catch (Engine.RefusedException e) {
        throw pretrained.isEmpty()
            ? e
            : FileNames.unreadable(
                Path.of(pretrained.values().iterator().next().file()),
                "a network",
                e.asUnreadable());
      }
    };
  }

  /** Whether it starts from pretrained weights that lack the last layer. */
  public boolean hasNewHead() {
    return !pretrained.isEmpty()
        && pretrained.keySet().stream().noneMatch(name -> name.startsWith(Architecture.HEAD));
  }
}
