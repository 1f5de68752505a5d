package org.spectralmargins.margin;

import static java.util.Objects.requireNonNull;

import java.awt.geom.Line2D;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Region;
import org.spectralmargins.margin.Clearance.Status;
import org.spectralmargins.spectral.ground.Tissue;

/** Measures from positive tissue to the edges of one slide. */
final class Gauge {
  private static final int SQUARE_CELLS = 8;

  private final Tissue tissue;
  private final Tracer grid;
  private final List<Edge> edges;
  private final boolean areDrawn;
  private final double closePx;
  private final @Nullable Status obstacle;

  /**
   * Finds the edges: those that are drawn, or else the inked ones and then the whole.
   *
   * @param isSurface whether it is a Mueller image. Without a dark holder around it, its specimen
   *     may lie on a bright one that passes for tissue.
   */
  Gauge(Tissue tissue, Tracer grid, EdgeRules rules, boolean isSurface) {
    this.closePx = rules.closePx(grid.extent());
    this.tissue = tissue;
    this.grid = grid;
    this.areDrawn = !rules.drawn().isEmpty();
    this.edges =
        areDrawn
            ? Edge.drawn(rules.drawn(), tissue, grid.cellPx())
            : Stream.concat(Edge.inked(tissue).stream(), Stream.of(Edge.whole(tissue))).toList();
    int present = tissue.present().count();
    if (present == 0) {
      obstacle = Status.NO_TISSUE;
    } else if (2L * tissue.unfamiliar().count() > present) {
      obstacle = Status.MODEL_DOES_NOT_FIT;
    } else {
      obstacle = isSurface && tissue.outside().isEmpty() ? Status.EDGE_NOT_SEEN : null;
    }
  }

  Tracer grid() {
    return grid;
  }

  double closePx() {
    return closePx;
  }

  /**
   * The clearance of each edge.
   *
   * @param positive may reach into what is not assessed, and is a mere suspicion there
   */
  List<Clearance> measure(Mask positive) {
    return measure(positive, edges);
  }

  /** Just the clearance that stands for the slide. */
  Clearance measureOverall(Mask positive) {
    return overall(
        measure(positive, areDrawn ? edges : edges.subList(edges.size() - 1, edges.size())));
  }

  private List<Clearance> measure(Mask positive, List<Edge> wanted) {
    Mask unknown = tissue.unknown();
    Mask found = positive.and(tissue.present()).minus(unknown);
    Status none = unknown.isEmpty() ? Status.NONE_FOUND : Status.NONE_FOUND_WHERE_ASSESSED;
    boolean isStopped = obstacle != null && !(obstacle == Status.EDGE_NOT_SEEN && found.isEmpty());
    if (isStopped || found.isEmpty()) {
      Status status = isStopped ? requireNonNull(obstacle) : none;
      return wanted.stream().map(edge -> Clearance.without(edge.name(), status)).toList();
    }
    // What positive tissue surrounds can hide nothing that is nearer to an edge.
    Mask open = unknown.isEmpty() ? unknown : unknown.minus(found.withoutHoles());
    Mask suspect = positive.and(open);
    return wanted.stream()
        .map(edge -> checked(measure(found, suspect, open, edge), open, edge))
        .toList();
  }

  /** An edge is not clear if what was not assessed lies close to it. Its own ink always does. */
  private Clearance checked(Clearance clearance, Mask unknown, Edge edge) {
    if (clearance.verdict(closePx) != Clearance.Verdict.CLEAR) {
      return clearance;
    }
    Mask unmarked = unknown.minus(tissue.marks());
    return way(unmarked, edge.beyond(), closePx).isPresent() ? clearance.doubted() : clearance;
  }

  /** The one that stands for the slide: that of the whole edge, or the least of the drawn ones. */
  Clearance overall(List<Clearance> all) {
    return areDrawn
        ? Collections.min(
            all,
            Comparator.comparing((Clearance each) -> each.visiblePx() != 0)
                .thenComparingDouble(each -> each.line() == null ? -1 : each.lengthPx()))
        : all.get(all.size() - 1);
  }

  private Clearance measure(Mask found, Mask suspect, Mask unknown, Edge edge) {
    Mask beyond = edge.beyond();
    Line2D visible = way(found, beyond, Double.MAX_VALUE).orElse(null);
    double seenPx = visible == null ? Double.MAX_VALUE : Clearance.length(visible);
    Clearance best =
        visible == null
            ? Clearance.without(edge.name(), Status.EDGE_NOT_SEEN)
            : new Clearance(
                edge.name(),
                Status.MEASURED,
                visible,
                visible,
                seenPx == 0 ? contactPx(found, beyond) : 0);
    if (seenPx == 0) {
      return best;
    }
    Optional<Line2D> toBorder;
    Mask hiding = unknown;
    if (edge.zone() == null) {
      toBorder = Optional.of(NearestCells.toBorder(found, grid));
    } else {
      // Only what is nearer to a named edge than the positive tissue is can matter to it.
      Mask near =
          visible == null
              ? edge.zone()
              : edge.zone().or(beyond.grown((int) (seenPx / grid.cellPx())));
      Mask cut = tissue.present().and(found.frame()).and(near);
      toBorder = way(found, cut, seenPx);
      hiding = unknown.and(near);
    }
    best = nearer(best, Status.BORDER_NEARER, toBorder);
    best = nearer(best, Status.UNASSESSED_NEARER, way(found, hiding, seenPx));
    return nearer(best, Status.UNASSESSED_NEARER, way(suspect, beyond, seenPx));
  }

  /** The first of equals wins: what touches the edge has no clearance, whatever else it touches. */
  private static Clearance nearer(Clearance best, Status status, Optional<Line2D> way) {
    return way.filter(line -> !(Clearance.length(line) >= best.lengthPx()))
        .map(line -> new Clearance(best.edge(), status, line, best.visible(), best.involvedPx()))
        .orElse(best);
  }

  private Optional<Line2D> way(Mask from, Mask to, double limitPx) {
    return from.isEmpty() ? Optional.empty() : NearestCells.between(from, to, grid, limitPx);
  }

  /**
   * Within a small square a contact is about straight, and its sides across and down are its legs.
   */
  private double contactPx(Mask found, Mask beyond) {
    Mask inside = found.minus(beyond);
    Mask touching = inside.and(beyond.grown(1));
    double length = 0;
    for (Region square : found.bounds().tiles(SQUARE_CELLS, SQUARE_CELLS)) {
      int[] sides = new int[2];
      touching.forEachRun(
          square,
          (y, from, to) -> {
            for (int x = from; x < to; x++) {
              sides[0] += (beyond.has(x - 1, y) ? 1 : 0) + (beyond.has(x + 1, y) ? 1 : 0);
              sides[1] += (beyond.has(x, y - 1) ? 1 : 0) + (beyond.has(x, y + 1) ? 1 : 0);
            }
          });
      length += Math.sqrt((double) sides[0] * sides[0] + (double) sides[1] * sides[1]);
    }
    return length * grid.cellPx();
  }
}
