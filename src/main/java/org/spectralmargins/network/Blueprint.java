package org.spectralmargins.network;

import java.io.Serializable;

/** A network's architecture, as plain values that the engine builds from. */
public sealed interface Blueprint extends Serializable {
  int side();

  int channels();

  int classes();

  /**
   * A small convolutional net.
   *
   * @param means subtracted from the input's channels
   * @param mixed the channels that a trained linear layer, {@link #MIXING}, first makes of the
   *     input's; or 0 if the input is mixed already
   */
  record Compact(int side, float[] means, int mixed, int classes) implements Blueprint {
    public static final String MIXING = "mixing";

    @Override
    public int channels() {
      return means.length;
    }
  }

  /** One of the published networks. */
  record Published(Architecture architecture, int side, Normalisation normalisation, int classes)
      implements Blueprint {
    @Override
    public int channels() {
      return normalisation.means().length;
    }
  }
}
