package org.spectralmargins.learn.patches;

import java.util.function.Predicate;
import java.util.stream.Stream;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Mask;
import org.spectralmargins.learn.model.Predictor;
import org.spectralmargins.learn.patches.Nodes.Node;

/** Sharpens the grid's boundary with overlapping patches, which are classified along it alone. */
record Refinement(Nodes nodes, Predictor.Scorer scorer, Predictor.Boundary boundary) {
  private static final String TASK = "Refining the boundary";

  /** The nodes whose score lies on either side of the threshold. */
  private record Sides(Mask above, Mask below) {}

  /** The scores of all the nodes that it took. */
  Cube run() {
    Mask occupied = nodes.grid.occupied();
    // The clearance is decided at the tissue's edge, where no focus may slip between the centres.
    Mask first =
        nodes.of(
            occupied,
            centre ->
                Stream.concat(
                    Stream.of(nodes.standIn(centre)),
                    nodes.onTissue(centre).filter(nodes::isAtEdge)));
    Cube scores = scorer.score(first, TASK);
    Sides sides = sides(scores);
    Mask positive = where(occupied, centre -> has(sides.above, nodes.standIn(centre)));
    Mask negative = occupied.minus(positive);
    Mask fresh =
        positive
            .and(negative.dilated())
            .or(negative.and(positive.dilated()))
            .or(contradicted(occupied, sides));
    // The boundary may wander into a neighbouring patch, which is then refined in its turn.
    for (Mask refined = fresh; !fresh.isEmpty(); refined = refined.or(fresh)) {
      scores = scorer.score(nodes.of(fresh, nodes::onTissue), TASK);
      fresh = contradicted(refined.dilated().and(occupied).minus(refined), sides(scores));
    }
    return scores;
  }

  private Sides sides(Cube scores) {
    Cube chosen = scores.select(boundary.label());
    return new Sides(
        Mask.where(chosen, (p, node) -> p[0][node] >= boundary.threshold()),
        Mask.where(chosen, (p, node) -> p[0][node] < boundary.threshold()));
  }

  /** Those of some patches that hold a node on the other side of the threshold. */
  private Mask contradicted(Mask patches, Sides sides) {
    return where(
        patches,
        centre -> {
          Mask other = has(sides.above, nodes.standIn(centre)) ? sides.below : sides.above;
          return nodes.onTissue(centre).anyMatch(node -> has(other, node));
        });
  }

  private static Mask where(Mask patches, Predicate<Node> ofCentre) {
    return Mask.of(
        patches.width(),
        patches.height(),
        (x, y) -> patches.has(x, y) && ofCentre.test(Nodes.centre(x, y)));
  }

  private static boolean has(Mask mask, Node node) {
    return mask.has(node.x(), node.y());
  }
}
