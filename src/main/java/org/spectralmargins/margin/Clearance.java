package org.spectralmargins.margin;

import java.awt.geom.Line2D;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineString;
import org.spectralmargins.image.Mask;
import org.spectralmargins.spectral.Tissue;

/**
 * The shortest way from any positive tissue, foci included, to the tissue's outer edge.
 *
 * @param line that way, or the way to whatever hides the edge; null if nothing is positive
 */
public record Clearance(Status status, @Nullable LineString line) {
  /** Whether the line's length is the clearance, or only the least that it can be. */
  public enum Status {
    MEASURED("measured to the tissue's edge"),
    BORDER_NEARER("unknown: the image's border is nearer than the tissue's edge"),
    UNASSESSED_NEARER("unknown: tissue that was not assessed is nearer than the tissue's edge"),
    EDGE_NOT_SEEN("unknown: no edge of the tissue can be told within the image's border"),
    NONE_FOUND("no positive tissue was found"),
    NONE_FOUND_WHERE_ASSESSED("no positive tissue was found, but some tissue was not assessed"),
    NO_TISSUE("no tissue was found");

    private final String text;

    Status(String text) {
      this.text = text;
    }

    public String text() {
      return text;
    }
  }

  static Clearance of(Mask positive, Tissue tissue, Mask unassessed, Tracer tracer) {
    Mask inside = positive.and(tissue.present());
    if (inside.isEmpty()) {
      Status none = unassessed.isEmpty() ? Status.NONE_FOUND : Status.NONE_FOUND_WHERE_ASSESSED;
      return new Clearance(tissue.present().isEmpty() ? Status.NO_TISSUE : none, null);
    }
    Clearance border = along(Status.BORDER_NEARER, NearestCells.toBorder(inside, tracer));
    // The last of equals wins: what touches the edge has no clearance, whatever else it touches.
    return border
        .orNearer(Status.UNASSESSED_NEARER, inside, unassessed, tracer)
        .orNearer(Status.MEASURED, inside, tissue.outside().minus(inside), tracer);
  }

  /** The length of the line; NaN if there is none. */
  public double lengthPx() {
    return line == null ? Double.NaN : line.getLength();
  }

  /** NaN unless it was measured to the tissue's edge. */
  public double measuredPx() {
    return status == Status.MEASURED ? lengthPx() : Double.NaN;
  }

  private Clearance orNearer(Status other, Mask from, Mask to, Tracer tracer) {

    return NearestCells.between(from, to, tracer, lengthPx())
        .map(way -> along(other, way))
        .orElse(this);
  }

  private static Clearance along(Status status, Line2D way) {
    Coordinate[] ends = {
      new Coordinate(way.getX1(), way.getY1()), new Coordinate(way.getX2(), way.getY2())
    };
    return new Clearance(status, new GeometryFactory().createLineString(ends));
  }
}
