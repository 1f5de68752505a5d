package org.spectralmargins.image;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;

/** The 4-connected pieces of a mask, which are taken away one by one. For one thread. */
public final class Pieces {
  private final BitSet[] left;
  private final Deque<Run> open = new ArrayDeque<>();

  /** Hears of a cell. */
  @FunctionalInterface
  public interface Seeds {
    void accept(int x, int y);
  }

  private record Run(int y, int from, int to) {}

  Pieces(BitSet[] rows) {
    this.left = rows;
  }

  /** Tells of the first cell of each piece in reading order. The listener must take that piece. */
  public void forEach(Seeds listener) {
    for (int y = 0; y < left.length; y++) {
      for (int x = left[y].nextSetBit(0); x >= 0; x = left[y].nextSetBit(x + 1)) {
        listener.accept(x, y);
      }
    }
  }

  /**
   * Hands over the runs of the piece at a cell, starting with that cell's own.
   *
   * @return its size, or 0 if it has been taken already
   */
  public int take(int x, int y, Spans spans) {
    int size = 0;
    reach(y, x, x + 1);
    for (Run run; (run = open.poll()) != null; ) {
      spans.fill(run.y, run.from, run.to);
      size += run.to - run.from;
      reach(run.y - 1, run.from, run.to);
      reach(run.y + 1, run.from, run.to);
    }
    return size;
  }

  /** Takes the runs of a row that have a cell among some columns. */
  private void reach(int y, int from, int to) {
    if (y < 0 || y >= left.length) {
      return;
    }
    BitSet row = left[y];
    for (int x = row.nextSetBit(from); x >= 0 && x < to; x = row.nextSetBit(x)) {
      Run run = new Run(y, row.previousClearBit(x) + 1, row.nextClearBit(x));
      row.clear(run.from, run.to);
      open.add(run);
    }
  }
}
