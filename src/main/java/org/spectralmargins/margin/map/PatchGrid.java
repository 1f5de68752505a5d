package org.spectralmargins.margin.map;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Resize;
import org.spectralmargins.spectral.Tissue;

/** The plain grid of patches over a tissue map. */
record PatchGrid(int columns, int rows, Mask tissue) {
  static final int CELLS = Tissue.CELLS_PER_PATCH;
  static final int CELLS_PER_NODE = CELLS / PatchScores.NODES_PER_PATCH;

  static PatchGrid over(Mask tissue) {
    return new PatchGrid(
        Resize.length(tissue.width(), CELLS), Resize.length(tissue.height(), CELLS), tissue);
  }

  /** The patches that hold any tissue. */
  Mask occupied() {
    return Mask.of(
        columns,
        rows,
        (column, row) ->
            IntStream.range(0, CELLS * CELLS)
                .anyMatch(i -> tissue.has(column * CELLS + i % CELLS, row * CELLS + i / CELLS)));
  }

  /** The centres of some patches, in reading order. */
  static List<PatchScores.Node> centres(Mask patches) {
    return IntStream.range(0, patches.width() * patches.height())
        .filter(i -> patches.has(i % patches.width(), i / patches.width()))
        .mapToObj(i -> PatchScores.Node.ofGrid(i % patches.width(), i / patches.width()))
        .toList();
  }

  /** Whether a node touches a cell of tissue. */
  boolean isOnTissue(PatchScores.Node node) {
    int x = node.x() * CELLS_PER_NODE;
    int y = node.y() * CELLS_PER_NODE;
    return tissue.has(x, y)
        || tissue.has(x - 1, y)
        || tissue.has(x, y - 1)
        || tissue.has(x - 1, y - 1);
  }

  /**
   * Whether a node on tissue lies between one and two nodes from where the tissue ends within the
   * image.
   */
  boolean isAtEdge(PatchScores.Node node) {
    return !isWithin(1, node) && isWithin(2, node);
  }

  private boolean isWithin(int nodes, PatchScores.Node node) {
    int x = node.x() * CELLS_PER_NODE;
    int y = node.y() * CELLS_PER_NODE;
    int reach = nodes * CELLS_PER_NODE;
    return isBare(x - reach, y)
        || isBare(x + reach - 1, y)
        || isBare(x, y - reach)
        || isBare(x, y + reach - 1);
  }

  private boolean isBare(int x, int y) {
    return x >= 0 && y >= 0 && x < tissue.width() && y < tissue.height() && !tissue.has(x, y);
  }

  /** The nodes on tissue within a patch, those on its rim included. */
  Stream<PatchScores.Node> tissueNodes(PatchScores.Node centre) {
    int across = PatchScores.NODES_PER_PATCH + 1;
    return IntStream.range(0, across * across)
        .mapToObj(
            i ->
                new PatchScores.Node(
                    centre.x() + i % across - across / 2, centre.y() + i / across - across / 2))
        .filter(this::isOnTissue);
  }
}
