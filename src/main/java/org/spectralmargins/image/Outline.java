package org.spectralmargins.image;

import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;

/**
 * A named shape in pixel coordinates, where pixel (0, 0) spans 0 to 1.
 *
 * @param shape an area under the even-odd rule, or a {@link Line2D}
 */
public record Outline(String name, Shape shape, Color color) {
  /** The same outline in other coordinates. A line stays a line. */
  public Outline transformed(AffineTransform transform) {
    Shape moved =
        shape instanceof Line2D line
            ? new Line2D.Double(
                transform.transform(line.getP1(), null), transform.transform(line.getP2(), null))
            : transform.createTransformedShape(shape);
    return new Outline(name, moved, color);
  }

  public boolean isLine() {
    return shape instanceof Line2D;
  }
}
