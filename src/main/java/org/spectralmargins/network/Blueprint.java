package org.spectralmargins.network;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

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
   * @param encoder null for a network that learns from nothing
   */
  record Dense(int cellSide, int channels, int classes, int positive, @Nullable Encoder encoder)
      implements Blueprint {
    /** The side of its input must be a multiple of so many cells. */
    public static final int STRIDE_CELLS = 4;

    /** In the loss, that of the positive class's Jaccard index beside the cross-entropy. */
    public static final float OVERLAP_WEIGHT = 1;

    /** Without an encoder, no cell depends on anything farther away. */
    private static final int HALO_CELLS = 40;

    private static final int ATTENDED_TILE_CELLS = 32;
    private static final int ATTENDED_HALO_CELLS = 8;

    /** The rim that a tile is shown with. */
    public int haloCells() {
      return tileCells() > 0 ? ATTENDED_HALO_CELLS : HALO_CELLS;
    }

    /** The side of the tiles that it must be run on, or 0 for any. */
    public int tileCells() {
      return encoder != null && encoder.attends() ? ATTENDED_TILE_CELLS : 0;
    }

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
