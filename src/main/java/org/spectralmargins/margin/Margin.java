package org.spectralmargins.margin;

import java.awt.Color;
import java.awt.geom.Line2D;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Polygon;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Region;
import org.spectralmargins.image.Resize;
import org.spectralmargins.learn.model.Prediction;
import org.spectralmargins.margin.map.ClassMap;

/**
 * What a map of probabilities comes to, as polygons in the image's pixel coordinates.
 *
 * @param areas margins, then foci, then unassessed tissue; each kind from the largest down
 * @param cells those of the map that make up the margins
 */
public record Margin(List<Area> areas, Mask cells, Clearance clearance, double tissueAreaPx) {
  /** The name of the line that shows the clearance. */
  public static final String CLEARANCE = "clearance";

  /** What an outline encloses. */
  public enum Kind {
    MARGIN("margin", Palette.GREEN),
    FOCUS("isolated focus", Palette.VERMILION),
    NOT_ASSESSED("not assessed", Palette.SKY);

    private final String label;
    private final Color color;

    Kind(String label, Color color) {
      this.label = label;
      this.color = color;
    }

    public String label() {
      return label;
    }

    public Color color() {
      return color;
    }
  }

  /** One polygon, numbered from 1 within its kind. */
  public record Area(Kind kind, int number, Polygon polygon) {
    public String name() {
      return kind.label() + "-" + number;
    }

    Outline outline(String outlineName) {
      return new Outline(outlineName, Tracer.toShape(polygon), kind.color());
    }
  }

  /** Takes the probabilities of a class, given by its place, from the threshold up as positive. */
  public static Margin of(ClassMap map, int label, double threshold) {
    Prediction.Detail detail = map.prediction().detail();
    Mask tissue = map.tissue().present();
    Mask positive = map.where(label, p -> p >= threshold);
    Mask unassessed = tissue.and(map.where(label, Double::isNaN));
    Mask margin =
        detail.isPlain()
            ? open(positive, detail.grainCells()).and(positive)
            : positive.piecesOfAtLeast(detail.speckCells());
    Tracer tracer = new Tracer(map.extent(), map.cellPx());
    Tracer.Field excess = Tracer.Field.above(map.probability(label), threshold);
    Function<Mask, List<Polygon>> trace =
        detail.isPlain() ? tracer::blocky : mask -> tracer.smooth(mask, excess);
    List<Area> areas = new ArrayList<>();
    number(Kind.MARGIN, trace.apply(margin), areas);
    number(Kind.FOCUS, trace.apply(positive.minus(margin)), areas);
    number(Kind.NOT_ASSESSED, tracer.blocky(unassessed), areas);
    return new Margin(
        List.copyOf(areas),
        margin,
        Clearance.of(positive, map.tissue(), unassessed, tracer),
        tracer.areaPx(tissue.minus(unassessed)));
  }

  /** The same without a clearance, for an image in which the tissue may end anywhere unseen. */
  Margin withUnseenEdge() {
    return clearance.line() == null
        ? this
        : new Margin(
            areas, cells, new Clearance(Clearance.Status.EDGE_NOT_SEEN, null), tissueAreaPx);
  }

  public List<Area> areas(Kind kind) {
    return areas.stream().filter(area -> area.kind() == kind).toList();
  }

  public double areaPx(Kind kind) {
    return areas(kind).stream().mapToDouble(area -> area.polygon().getArea()).sum();
  }

  /** Every area, and the line of the clearance. */
  public List<Outline> outlines() {
    List<Outline> outlines =
        new ArrayList<>(areas.stream().map(area -> area.outline(area.name())).toList());
    if (clearance.line() != null) {
      Coordinate[] ends = clearance.line().getCoordinates();
      outlines.add(
          new Outline(
              clearanceName(),
              new Line2D.Double(ends[0].x, ends[0].y, ends[1].x, ends[1].y),
              Palette.BLUE));
    }
    return outlines;
  }

  /** The name of the line, which says so if it stops short of the tissue's edge. */
  public String clearanceName() {
    return clearance.status() == Clearance.Status.MEASURED ? CLEARANCE : CLEARANCE + " (at least)";
  }

  /**
   * Opens by 3 x 3 patches of {@code side} cells. A patch counts as positive if half of its cells
   * are.
   */
  private static Mask open(Mask positive, int side) {
    Region cells = positive.bounds();
    Mask patches =
        Mask.of(
            Resize.length(cells.width(), side),
            Resize.length(cells.height(), side),
            (column, row) -> {
              Region patch = new Region(column * side, row * side, side, side).intersect(cells);
              return 2 * positive.crop(patch).count() >= patch.area();
            });
    Mask opened = patches.eroded().dilated();
    return Mask.of(cells.width(), cells.height(), (x, y) -> opened.has(x / side, y / side));
  }

  private static void number(Kind kind, List<Polygon> polygons, List<Area> areas) {
    for (int i = 0; i < polygons.size(); i++) {
      areas.add(new Area(kind, i + 1, polygons.get(i)));
    }
  }
}
