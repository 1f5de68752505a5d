package org.spectralmargins.phantom.slide;

/** Points scattered over the plane, one in each cell of a grid. Not thread safe. */
final class Scatter {

  private final Dice dice;
  private final double spacingUm;
  private final double jitter;
  private final Site[] around = new Site[9];
  private long column = Long.MIN_VALUE;
  private long row;

  /** A point with a direction, and dice for whatever stands there. */
  record Site(double x, double y, double cos, double sin, Dice dice) {
    double distanceTo(double otherX, double otherY) {
      return Math.sqrt((otherX - x) * (otherX - x) + (otherY - y) * (otherY - y));
    }

    /** The distance in a space where an ellipse along the site's direction is a circle. */
    double ovalDistanceTo(double otherX, double otherY, double elongation) {
      double along = ((otherX - x) * cos + (otherY - y) * sin) / elongation;
      double across = ((otherY - y) * cos - (otherX - x) * sin) * elongation;
      return Math.sqrt(along * along + across * across);
    }
  }

  /** Each site strays from the centre of its cell by up to {@code jitter} cells. */
  Scatter(Dice dice, double spacingUm, double jitter) {
    this.jitter = jitter;
    this.dice = dice;
    this.spacingUm = spacingUm;
  }

  /** The sites of a point's cell and its neighbours, in an array that the next call reuses. */
  Site[] around(double x, double y) {
    long newColumn = (long) Math.floor(x / spacingUm);
    long newRow = (long) Math.floor(y / spacingUm);
    if (newColumn != column || newRow != row) {
      int kept = newRow == row && newColumn == column + 1 ? 6 : 0;
      System.arraycopy(around, 3, around, 0, kept);
      column = newColumn;
      row = newRow;
      for (int i = kept; i < around.length; i++) {
        around[i] = site(column + i / 3 - 1, row + i % 3 - 1);
      }
    }
    return around;
  }

  Site nearest(double x, double y) {
    Site nearest = around(x, y)[0];
    double least = Double.MAX_VALUE;
    for (Site site : around) {
      double distance = site.distanceTo(x, y);
      if (distance < least) {
        least = distance;
        nearest = site;
      }
    }
    return nearest;
  }

  /** How far a point lies inside the territory of its nearest site, whose corners are rounded. */
  double depthUm(Site nearest, double x, double y, double roundingUm) {
    double depth = spacingUm;
    for (Site site : around(x, y)) {
      double apart = site.distanceTo(nearest.x(), nearest.y());
      if (apart > 0) {
        double towards =
            (x - nearest.x()) * (site.x() - nearest.x())
                + (y - nearest.y()) * (site.y() - nearest.y());
        depth = roundedMin(depth, apart / 2 - towards / apart, roundingUm);
      }
    }
    return depth;
  }

  /** The lesser of two depths, with a rounded corner where they are nearly equal. */
  static double roundedMin(double a, double b, double rounding) {
    double overlap = Math.max(0, rounding - Math.abs(a - b));
    return Math.min(a, b) - overlap * overlap / (4 * rounding);
  }

  private Site site(long cellColumn, long cellRow) {
    Dice own = dice.at(cellColumn, cellRow);
    double slope = own.of("direction").between(-1, 1);
    return new Site(
        (cellColumn + 0.5 + own.of("x").between(-jitter, jitter)) * spacingUm,
        (cellRow + 0.5 + own.of("y").between(-jitter, jitter)) * spacingUm,
        (1 - slope * slope) / (1 + slope * slope),
        2 * slope / (1 + slope * slope),
        own);
  }
}
