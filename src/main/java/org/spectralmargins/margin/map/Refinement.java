package org.spectralmargins.margin.map;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Progress;
import org.spectralmargins.margin.map.PatchScores.Node;

/** Sharpens the grid's boundary with overlapping patches, which are classified along it alone. */
final class Refinement {
  private static final int NODES = PatchScores.NODES_PER_PATCH;

  /** A node on glass counts only where no node on tissue is near. */
  private static final float GLASS_WEIGHT = 1e-3f;

  private final PatchGrid grid;
  private final PatchScores scores;
  private final double threshold;
  private final Progress.Task progress;
  private final Mask occupied;
  private final Map<Node, Node> standIns = new HashMap<>();

  Refinement(PatchGrid grid, PatchScores scores, double threshold, Progress.Task progress) {
    this.grid = grid;
    this.scores = scores;
    this.threshold = threshold;
    this.progress = progress;
    this.occupied = grid.occupied();
  }

  /** The probability in each cell of the tissue map; NaN off the tissue. */
  float[] run() {
    chooseStandIns();
    Mask positive =
        Mask.of(grid.columns(), grid.rows(), (x, y) -> score(Node.ofGrid(x, y)) >= threshold);
    Mask negative = occupied.minus(positive);
    // The clearance is decided at the tissue's edge, where no focus may slip between the grid's
    // centres.
    scores.classify(
        PatchGrid.centres(occupied).stream()
            .flatMap(grid::tissueNodes)
            .filter(grid::isAtEdge)
            .toList(),
        progress);
    Mask fresh =
        positive
            .and(negative.dilated())
            .or(negative.and(positive.dilated()))
            .or(contradicted(occupied));
    Mask refined = fresh;
    // The boundary may wander into a neighbouring patch, which is then refined in its turn.
    while (!fresh.isEmpty()) {
      scores.classify(
          PatchGrid.centres(fresh).stream().flatMap(grid::tissueNodes).toList(), progress);
      fresh = contradicted(refined.dilated().and(occupied).minus(refined));
      refined = refined.or(fresh);
    }
    return interpolate();
  }

  /** A patch takes the class at its centre, so one centred on glass yields to one on its tissue. */
  private void chooseStandIns() {
    List<Node> moved = new ArrayList<>();
    for (Node centre : PatchGrid.centres(occupied)) {
      Node nearest =
          grid.tissueNodes(centre)
              .min(
                  Comparator.comparingDouble(
                      node -> Math.hypot(node.x() - centre.x(), node.y() - centre.y())))
              .orElse(centre);
      standIns.put(centre, nearest);
      moved.add(nearest);
    }
    scores.classify(moved, progress);
  }

  private float score(Node centre) {
    Node standIn = standIns.get(centre);
    return standIn == null ? Float.NaN : scores.at(standIn);
  }

  /** Those of some patches that hold a node on the other side of the threshold. */
  private Mask contradicted(Mask patches) {
    return Mask.of(
        grid.columns(),
        grid.rows(),
        (x, y) -> patches.has(x, y) && isContradicted(Node.ofGrid(x, y)));
  }

  private boolean isContradicted(Node centre) {
    boolean positive = score(centre) >= threshold;
    return grid.tissueNodes(centre)
        .map(scores::at)
        .anyMatch(p -> !p.isNaN() && (p >= threshold) != positive);
  }

  /** A smooth weighted mean of the nodes around each cell. */
  private float[] interpolate() {
    int across = grid.columns() * NODES + 1;
    int down = grid.rows() * NODES + 1;
    float[] sums = new float[across * down];
    float[] weights = new float[across * down];
    for (int i = 0; i < sums.length; i++) {
      Node node = new Node(i % across, i / across);
      float value = valueAt(node);
      weights[i] = Float.isNaN(value) ? 0 : grid.isOnTissue(node) ? 1 : GLASS_WEIGHT;
      sums[i] = Float.isNaN(value) ? 0 : weights[i] * value;
    }
    Mask tissue = grid.tissue();
    float[] map = new float[tissue.width() * tissue.height()];
    for (int cell = 0; cell < map.length; cell++) {
      int x = cell % tissue.width();
      int y = cell / tissue.width();
      float sum = 0;
      float weight = 0;
      int left = x / PatchGrid.CELLS_PER_NODE - 1;
      int top = y / PatchGrid.CELLS_PER_NODE - 1;
      for (int ny = Math.max(0, top); tissue.has(x, y) && ny < Math.min(down, top + 4); ny++) {
        for (int nx = Math.max(0, left); nx < Math.min(across, left + 4); nx++) {
          float nearness = tent(x, nx) * tent(y, ny);
          sum += nearness * sums[ny * across + nx];
          weight += nearness * weights[ny * across + nx];
        }
      }
      map[cell] = sum / weight;
    }
    return map;
  }

  /** A node's own score, or else that of the grid's patch around it. */
  private float valueAt(Node node) {
    float own = grid.isOnTissue(node) ? scores.at(node) : Float.NaN;
    Node centre =
        Node.ofGrid(
            Math.min(grid.columns() - 1, node.x() / NODES),
            Math.min(grid.rows() - 1, node.y() / NODES));
    return Float.isNaN(own) ? score(centre) : own;
  }

  /** Falls from 2 at the node to 0 two nodes away. */
  private static float tent(int cell, int node) {
    return Math.max(0, 2 - Math.abs((cell + 0.5f) / PatchGrid.CELLS_PER_NODE - node));
  }
}
