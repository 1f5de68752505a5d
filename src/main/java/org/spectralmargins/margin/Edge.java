package org.spectralmargins.margin;

import java.awt.BasicStroke;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Area;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Rasterizer;
import org.spectralmargins.io.labels.ClassNames;
import org.spectralmargins.spectral.ground.Tissue;

/**
 * A stretch of the tissue's outer edge.
 *
 * @param beyond the cells just outside it, with the clefts and bays that open there
 * @param zone where it runs, whether or not it can be seen there; null if that may be anywhere
 */
record Edge(String name, Mask beyond, @Nullable Mask zone) {
  static final String WHOLE = "tissue edge";

  /** A hand strays by about so many cells, and flecks of ink lie so far apart. */
  private static final int SLACK_CELLS = 3;

  private static final int BAY_CELLS = 12;
  private static final int LEAST_INK_CELLS = 4;
  private static final int SAMPLES_OF_A_LINE = 32;

  static Edge whole(Tissue tissue) {
    return new Edge(WHOLE, tissue.outside(), null);
  }

  /** One for each colour of ink that lies on the tissue's edge. */
  static List<Edge> inked(Tissue tissue) {
    List<Edge> edges = new ArrayList<>();
    tissue
        .inks()
        .forEach(
            (ink, cells) -> {
              Mask touching =
                  cells
                      .piecesTouching(tissue.present().grown(2))
                      .piecesTouching(tissue.outside().grown(2));
              if (touching.count() >= LEAST_INK_CELLS) {
                edges.add(within(ink.text(), touching.grown(SLACK_CELLS), tissue));
              }
            });
    return edges;
  }

  /** One for each name among some outlines. */
  static List<Edge> drawn(List<Outline> outlines, Tissue tissue, double cellPx) {
    Mask present = tissue.present();
    Mask rim = present.rim();
    AffineTransform toCells = AffineTransform.getScaleInstance(1 / cellPx, 1 / cellPx);
    List<Edge> edges = new ArrayList<>();
    for (String name : ClassNames.distinct(outlines.stream().map(Outline::name))) {
      List<Outline> own =
          outlines.stream()
              .filter(outline -> outline.name().strip().equalsIgnoreCase(name))
              .map(outline -> outline.transformed(toCells))
              .toList();
      Mask areas =
          cellsOf(own.stream().filter(o -> !o.isLine()).map(Outline::shape).toList(), present);
      List<Line2D> lines =
          own.stream().filter(Outline::isLine).map(o -> (Line2D) o.shape()).toList();
      edges.add(within(name, areas.dilated().or(cellsOf(bands(lines, rim), present)), tissue));
    }
    return edges;
  }

  private static Edge within(String name, Mask zone, Tissue tissue) {
    Mask present = tissue.present();
    Mask near = tissue.outside().and(zone).and(present.dilated());
    Mask recesses = tissue.outside().and(present.closed(BAY_CELLS));
    return new Edge(name, near.or(recesses.piecesTouching(near)), zone);
  }

  /**
   * A line reaches as far to its sides as the tissue's edge strays from it, and not past its ends.
   */
  private static List<Shape> bands(List<Line2D> lines, Mask rim) {
    Path2D path = new Path2D.Double();
    lines.forEach(line -> path.append(line, line.getP1().equals(path.getCurrentPoint())));
    int each = Math.max(1, SAMPLES_OF_A_LINE / Math.max(1, lines.size()));
    double farthest = 0;
    for (int i = 0; i < lines.size(); i += 1 + lines.size() / SAMPLES_OF_A_LINE) {
      Line2D line = lines.get(i);
      for (int k = 0; k < each; k++) {
        double share = (k + 0.5) / each;
        double x = line.getX1() + share * (line.getX2() - line.getX1());
        double y = line.getY1() + share * (line.getY2() - line.getY1());
        farthest = Math.max(farthest, distance(x, y, rim));
      }
    }
    float width = (float) (2 * (farthest + SLACK_CELLS));
    return lines.isEmpty() || rim.isEmpty()
        ? List.of()
        : List.of(
            new Area(
                new BasicStroke(width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND)
                    .createStrokedShape(path)));
  }

  private static double distance(double x, double y, Mask cells) {
    double[] nearest = {Double.MAX_VALUE};
    cells.forEachRun(
        (row, from, to) ->
            nearest[0] =
                Math.min(
                    nearest[0],
                    Point2D.distance(x, y, Math.max(from, Math.min(to, x)), row + 0.5)));
    return nearest[0];
  }

  private static Mask cellsOf(List<Shape> shapes, Mask like) {
    return Mask.painted(
        like.width(),
        like.height(),
        out -> shapes.forEach(shape -> new Rasterizer(shape).scan(like.bounds(), 1, out)));
  }
}
