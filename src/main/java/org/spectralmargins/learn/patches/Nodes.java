package org.spectralmargins.learn.patches;

import static org.spectralmargins.learn.patches.PatchPredictor.HALF;
import static org.spectralmargins.learn.patches.PatchPredictor.NODES_PER_PATCH;

import java.util.Comparator;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spectralmargins.image.Mask;

/** The sites of a {@link PatchPredictor}, and how they lie on the tissue. */
final class Nodes {
  final PatchGrid grid;
  final Mask tissue;

  /** The cells from one node to the next. */
  final int spacing;

  record Node(int x, int y) {}

  Nodes(PatchGrid grid) {
    this.grid = grid;
    this.tissue = grid.tissue().known();
    this.spacing = grid.side() / NODES_PER_PATCH;
  }

  /** The nodes that some patches give. */
  Mask of(Mask patches, Function<Node, Stream<Node>> ofCentre) {
    return Mask.painted(
        grid.columns() * NODES_PER_PATCH + 1,
        grid.rows() * NODES_PER_PATCH + 1,
        out ->
            patches.forEachRun(
                (row, from, to) ->
                    IntStream.range(from, to)
                        .mapToObj(column -> centre(column, row))
                        .flatMap(ofCentre)
                        .forEach(node -> out.fill(node.y, node.x, node.x + 1))));
  }

  Mask centres(Mask patches) {
    return of(patches, Stream::of);
  }

  static Node centre(int column, int row) {
    return new Node(column * NODES_PER_PATCH + HALF, row * NODES_PER_PATCH + HALF);
  }

  /** The nodes on tissue within a patch, those on its rim included. */
  Stream<Node> onTissue(Node centre) {
    int across = NODES_PER_PATCH + 1;
    return IntStream.range(0, across * across)
        .mapToObj(i -> new Node(centre.x + i % across - HALF, centre.y + i / across - HALF))
        .filter(this::isOnTissue);
  }

  /** A patch takes the class at its centre, so one centred on glass yields to one on its tissue. */
  Node standIn(Node centre) {
    return isOnTissue(centre)
        ? centre
        : onTissue(centre)
            .min(Comparator.comparingDouble(n -> Math.hypot(n.x - centre.x, n.y - centre.y)))
            .orElse(centre);
  }

  /** Whether a node touches a cell of tissue. */
  boolean isOnTissue(Node node) {
    int x = node.x * spacing;
    int y = node.y * spacing;
    return tissue.has(x, y)
        || tissue.has(x - 1, y)
        || tissue.has(x, y - 1)
        || tissue.has(x - 1, y - 1);
  }

  /** Whether a node lies between one and two nodes from where the tissue ends within the image. */
  boolean isAtEdge(Node node) {
    return !isWithin(1, node) && isWithin(2, node);
  }

  private boolean isWithin(int nodes, Node node) {
    int x = node.x * spacing;
    int y = node.y * spacing;
    int reach = nodes * spacing;
    return isBare(x - reach, y)
        || isBare(x + reach - 1, y)
        || isBare(x, y - reach)
        || isBare(x, y + reach - 1);
  }

  private boolean isBare(int x, int y) {
    return x >= 0 && y >= 0 && x < tissue.width() && y < tissue.height() && !tissue.has(x, y);
  }
}
