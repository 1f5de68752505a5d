package org.spectralmargins.learn.patches;

import static org.spectralmargins.learn.patches.PatchPredictor.NODES_PER_PATCH;

import java.util.Arrays;
import org.spectralmargins.image.BlockReader;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Tiling;
import org.spectralmargins.learn.patches.Nodes.Node;

/** Gives each cell of tissue a smooth weighted mean of the nodes around it. */
record NodeInterpolation(Nodes nodes, Cube scores) implements BlockReader {
  /** A node on glass counts only where no node on tissue is near. */
  private static final float GLASS_WEIGHT = 1e-3f;

  private static final int REACH = 2;

  /** The probabilities on the cells of the map; NaN off the tissue. */
  static Cube of(Nodes nodes, Cube scores) {
    Metadata metadata = scores.metadata();
    return new Cube(
        nodes.tissue.width(),
        nodes.tissue.height(),
        metadata.withPixelSizeUm(metadata.pixelSizeUm() / nodes.spacing),
        Cube.Access.BY_PIXEL,
        () -> new NodeInterpolation(nodes, scores));
  }

  @Override
  public void read(Region cells, int first, float[][] planes) {
    Tiling.BLANK.read(cells, first, planes);
    if (!nodes.tissue.hasAny(cells)) {
      return;
    }
    int spacing = nodes.spacing;
    Region near =
        new Region(
                cells.x() / spacing,
                cells.y() / spacing,
                cells.width() / spacing + 1,
                cells.height() / spacing + 1)
            .grow(REACH)
            .intersect(scores.bounds());
    float[][] weighted = weighted(near, first, planes.length);
    float[] sums = new float[weighted.length];
    nodes.tissue.forEachRun(
        cells,
        (y, from, to) -> {
          for (int x = from; x < to; x++) {
            sum(x, y, near, weighted, sums);
            for (int c = 0; c < planes.length; c++) {
              planes[c][cells.index(x, y)] = sums[c] / sums[planes.length];
            }
          }
        });
  }

  private void sum(int x, int y, Region near, float[][] weighted, float[] sums) {
    Arrays.fill(sums, 0);
    int left = x / nodes.spacing - 1;
    int top = y / nodes.spacing - 1;
    for (int ny = Math.max(0, top); ny < Math.min(near.bottom(), top + 2 * REACH); ny++) {
      for (int nx = Math.max(0, left); nx < Math.min(near.right(), left + 2 * REACH); nx++) {
        float nearness = tent(x, nx) * tent(y, ny);
        for (int c = 0; c < sums.length; c++) {
          sums[c] += nearness * weighted[c][near.index(nx, ny)];
        }
      }
    }
  }

  /** The weighted scores of some nodes, and then their weights. */
  private float[][] weighted(Region near, int first, int channels) {
    Region around = near.grow(NODES_PER_PATCH).intersect(scores.bounds());
    float[][] known = new float[channels][around.area()];
    scores.reader().read(around, first, known);
    float[][] weighted = new float[channels + 1][near.area()];
    for (int i = 0; i < near.area(); i++) {
      Node node = new Node(near.column(i), near.row(i));
      boolean onTissue = nodes.isOnTissue(node);
      Node source =
          onTissue && !Float.isNaN(known[0][around.index(node.x(), node.y())])
              ? node
              : nodes.standIn(
                  Nodes.centre(
                      Math.min(nodes.grid.columns() - 1, node.x() / NODES_PER_PATCH),
                      Math.min(nodes.grid.rows() - 1, node.y() / NODES_PER_PATCH)));
      int at = around.index(source.x(), source.y());
      if (!Float.isNaN(known[0][at])) {
        weighted[channels][i] = onTissue ? 1 : GLASS_WEIGHT;
        for (int c = 0; c < channels; c++) {
          weighted[c][i] = weighted[channels][i] * known[c][at];
        }
      }
    }
    return weighted;
  }

  /** Falls from its top at the node to 0 two nodes away. */
  private float tent(int cell, int node) {
    return Math.max(0, REACH - Math.abs((cell + 0.5f) / nodes.spacing - node));
  }
}
