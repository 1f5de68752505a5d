package org.spectralmargins.network;

import java.io.Serializable;

/** A network's architecture, as plain values that the engine builds from. */
public sealed interface Blueprint extends Serializable {
  /** The side of its patches, or -1 if it takes any. */
  int side();

  int channels();

  int classes();

  /**
   * Our own fully convolutional network, which gives the classes of every cell.
   *
   * @param cellSide the pixels of its input in the side of a cell
   * @param positive the class whose overlap with the truth counts in the loss
   */
  record Dense(int cellSide, int channels, int classes, int positive) implements Blueprint {
    /** The side of its input must be a multiple of so many cells. */
    public static final int STRIDE_CELLS = 4;

    /** In the loss, that of the positive class's Jaccard index beside the cross-entropy. */
    public static final float OVERLAP_WEIGHT = 1;

    /** No cell depends on anything farther away. */
    public static final int HALO_CELLS = 40;

    @Override
    public int side() {
      return -1;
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
