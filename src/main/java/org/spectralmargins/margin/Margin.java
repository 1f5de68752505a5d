package org.spectralmargins.margin;

import static java.util.Objects.requireNonNull;

import java.awt.Color;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Polygon;
import org.spectralmargins.image.Mask;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;
import org.spectralmargins.io.labels.Extent;
import org.spectralmargins.io.labels.Labels;
import org.spectralmargins.io.labels.OutlineLabels;
import org.spectralmargins.spectral.ground.Tissue;

/**
 * What the positive tissue of an image comes to, as polygons in its pixel coordinates.
 *
 * @param areas margins, then foci, then unassessed tissue; each kind from the largest down
 * @param clearance the one among the edges that stands for the slide
 * @param closePx a smaller clearance is close
 */
public record Margin(
    List<Area> areas,
    Clearance clearance,
    List<Clearance> edges,
    double closePx,
    double tissueAreaPx) {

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

    /** That of a class among our own outlines, whose name may go on with a reason. */
    public static Optional<Kind> named(String name) {
      return Arrays.stream(values())
          .filter(kind -> name.equalsIgnoreCase(kind.label) || name.startsWith(kind.label + " ("))
          .findFirst();
    }

    public String label() {
      return label;
    }

    public Color color() {
      return color;
    }
  }

  /** One polygon, numbered from 1 within its kind. Only what is not assessed has a reason. */
  public record Area(Kind kind, int number, Polygon polygon, Tissue.@Nullable Reason reason) {
    public String name() {
      boolean isPlain = reason == null || reason == Tissue.Reason.INVALID;
      return kind.label()
          + (isPlain ? "" : " (" + requireNonNull(reason).text() + ")")
          + "-"
          + number;
    }

    public Outline outline() {
      return outline(name());
    }

    Outline outline(String outlineName) {
      return new Outline(outlineName, Tracer.toShape(polygon), kind.color());
    }
  }

  /** From outlines, however they were made, and the cells that they stand for. */
  static Margin of(
      List<Polygon> margins, List<Polygon> foci, Mask positive, Tissue tissue, Gauge gauge) {
    Tracer tracer = gauge.grid();
    List<Area> areas = new ArrayList<>();
    number(Kind.MARGIN, margins, areas);
    number(Kind.FOCUS, foci, areas);
    List<Map.Entry<Polygon, Tissue.Reason>> unassessed = new ArrayList<>();
    new TreeMap<>(tissue.unassessed())
        .forEach(
            (reason, cells) ->
                tracer.blocky(cells).forEach(p -> unassessed.add(Map.entry(p, reason))));
    unassessed.sort(Comparator.comparingDouble(piece -> -piece.getKey().getArea()));
    for (int i = 0; i < unassessed.size(); i++) {
      areas.add(
          new Area(
              Kind.NOT_ASSESSED, i + 1, unassessed.get(i).getKey(), unassessed.get(i).getValue()));
    }
    List<Clearance> edges = gauge.measure(positive);
    return new Margin(
        List.copyOf(areas),
        gauge.overall(edges),
        edges,
        gauge.closePx(),
        tracer.areaPx(tissue.known()));
  }

  public List<Area> areas(Kind kind) {
    return areas.stream().filter(area -> area.kind() == kind).toList();
  }

  public double areaPx(Kind kind) {
    return areas(kind).stream().mapToDouble(area -> area.polygon().getArea()).sum();
  }

  /** The most urgent of its edges'. */
  public Clearance.Verdict verdict() {
    return Collections.min(edges.stream().map(edge -> edge.verdict(closePx)).toList());
  }

  /** The margins alone, as labels. */
  public Labels labels(String source, Extent extent) {
    List<Outline> outlines =
        areas(Kind.MARGIN).stream().map(area -> area.outline(area.kind().label())).toList();
    return new OutlineLabels(source, outlines, Optional.of(extent));
  }

  /** Every area, and the lines of the clearances. */
  public List<Outline> outlines() {
    return Stream.concat(areas.stream().map(Area::outline), lines().stream()).toList();
  }

  /** That of the slide's clearance, and those of its named edges. Each says if it stops short. */
  public List<Outline> lines() {
    List<Outline> lines = new ArrayList<>();
    addLine(CLEARANCE, clearance, lines);
    edges.stream()
        .filter(edge -> edges.size() > 1 && !edge.edge().equals(Edge.WHOLE))
        .forEach(edge -> addLine(CLEARANCE + " to " + edge.edge(), edge, lines));
    return lines;
  }

  private static void addLine(String name, Clearance clearance, List<Outline> lines) {
    if (clearance.line() != null) {
      String bound = clearance.status() == Clearance.Status.MEASURED ? "" : " (at least)";
      lines.add(new Outline(name + bound, clearance.line(), Palette.BLUE));
    }
  }

  private static void number(Kind kind, List<Polygon> polygons, List<Area> areas) {
    for (int i = 0; i < polygons.size(); i++) {
      areas.add(new Area(kind, i + 1, polygons.get(i), null));
    }
  }
}
