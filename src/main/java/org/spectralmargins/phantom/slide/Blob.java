package org.spectralmargins.phantom.slide;

import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;

/** An irregular oval, in micrometres, of which every point can see the centre. */
final class Blob {
  private static final int CORNERS = 360;
  private static final int HARMONICS = 12;

  private final double centreX;
  private final double centreY;
  private final double halfWidth;
  private final double halfHeight;
  private final double[] radii = new double[CORNERS];

  /** Its radius strays from the oval's by at most the share {@code roughness}. */
  Blob(Dice dice, Rectangle2D oval, double roughness) {
    centreX = oval.getCenterX();
    centreY = oval.getCenterY();
    halfWidth = oval.getWidth() / 2;
    halfHeight = oval.getHeight() / 2;
    double[] waves = new double[CORNERS];
    for (int order = 2; order <= HARMONICS; order++) {
      double height = dice.at(order, 0).between(0.3, 1) / (4 + order * order);
      double phase = dice.at(order, 1).between(0, 2 * Math.PI);
      for (int i = 0; i < CORNERS; i++) {
        waves[i] += height * StrictMath.sin(order * angle(i) + phase);
      }
    }
    double highest = Arrays.stream(waves).map(Math::abs).max().orElseThrow();
    Arrays.setAll(radii, i -> 1 + roughness * waves[i] / highest);
  }

  /** The outline in the pixels of an image whose top left corner is at the given place. */
  Path2D polygon(double leftUm, double topUm, double pixelSizeUm) {
    Path2D polygon = new Path2D.Double(Path2D.WIND_EVEN_ODD);
    for (int i = 0; i < CORNERS; i++) {
      double x = (centreX + halfWidth * radii[i] * StrictMath.cos(angle(i)) - leftUm) / pixelSizeUm;
      double y = (centreY + halfHeight * radii[i] * StrictMath.sin(angle(i)) - topUm) / pixelSizeUm;
      if (i == 0) {
        polygon.moveTo(x, y);
      } else {
        polygon.lineTo(x, y);
      }
    }
    polygon.closePath();
    return polygon;
  }

  /** Roughly how far inside a point lies; negative outside. */
  double depthUm(double x, double y) {
    double u = (x - centreX) / halfWidth;
    double v = (y - centreY) / halfHeight;
    double corner = (Math.atan2(v, u) / (2 * Math.PI) + 1) * CORNERS;
    int before = (int) corner;
    double share = corner - before;
    double radius = (1 - share) * radii[before % CORNERS] + share * radii[(before + 1) % CORNERS];
    return (radius - Math.sqrt(u * u + v * v)) * Math.min(halfWidth, halfHeight);
  }

  private static double angle(int corner) {
    return 2 * Math.PI * corner / CORNERS;
  }
}
