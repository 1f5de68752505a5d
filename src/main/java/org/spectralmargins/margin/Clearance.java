package org.spectralmargins.margin;

import java.awt.geom.Line2D;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The shortest way from any positive tissue, foci included, to an edge of the tissue.
 *
 * @param edge its name
 * @param line that way, or the way to whatever hides the edge; null if there is neither
 * @param visible the way to the nearest part of the edge that can be seen, if any can
 * @param involvedPx the length of the edge that positive tissue touches
 * @param isDoubted whether tissue that was not assessed lies close to the edge
 */
public record Clearance(
    String edge,
    Status status,
    @Nullable Line2D line,
    @Nullable Line2D visible,
    double involvedPx,
    boolean isDoubted) {

  Clearance(
      String edge,
      Status status,
      @Nullable Line2D line,
      @Nullable Line2D visible,
      double involvedPx) {
    this(edge, status, line, visible, involvedPx, false);
  }

  /** Whether the line's length is the clearance, or only the least that it can be. */
  public enum Status {
    MEASURED("measured to the tissue's edge"),
    BORDER_NEARER("unknown: the image's border is nearer than the tissue's edge"),
    UNASSESSED_NEARER("unknown: tissue that was not assessed is nearer than the tissue's edge"),
    EDGE_NOT_SEEN("unknown: no edge of the tissue can be told within the image's border"),
    MODEL_DOES_NOT_FIT("unknown: the model does not fit this slide"),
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

  /** What a pathologist reports of an edge, from the most urgent down. */
  public enum Verdict {
    INVOLVED,
    UNKNOWN,
    CLOSE,
    CLEAR;

    public String text() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Clearance without(String edge, Status status) {
    return new Clearance(edge, status, null, null, status == Status.NONE_FOUND ? 0 : Double.NaN);
  }

  Clearance doubted() {
    return new Clearance(edge, status, line, visible, involvedPx, true);
  }

  /** The length of the line; NaN if there is none. */
  public double lengthPx() {
    return length(line);
  }

  /** NaN unless it was measured to the tissue's edge. */
  public double measuredPx() {
    return status == Status.MEASURED ? lengthPx() : Double.NaN;
  }

  /** The most that the clearance can be; NaN if no edge is seen. */
  public double visiblePx() {
    return length(visible);
  }

  /** What is close may yet be involved, unless that has been ruled out. */
  public Verdict verdict(double closePx) {
    if (visiblePx() == 0) {
      return Verdict.INVOLVED;
    }
    if (status == Status.NONE_FOUND || (lengthPx() >= closePx && lengthPx() > 0)) {
      return isDoubted ? Verdict.UNKNOWN : Verdict.CLEAR;
    }
    return status == Status.MEASURED ? Verdict.CLOSE : Verdict.UNKNOWN;
  }

  static double length(@Nullable Line2D way) {
    return way == null ? Double.NaN : way.getP1().distance(way.getP2());
  }
}
