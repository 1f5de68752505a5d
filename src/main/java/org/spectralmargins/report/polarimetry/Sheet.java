package org.spectralmargins.report.polarimetry;

import ij.ImagePlus;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import org.spectralmargins.image.Cube;
import org.spectralmargins.image.Metadata;
import org.spectralmargins.image.Numbers;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Region;
import org.spectralmargins.io.stack.ImagePlusCubes;

/** A white page on which maps, colour bars and captions are drawn. */
final class Sheet {
  static final int MARGIN = 14;
  static final int LINE = 22;

  /** The room that a colour bar takes with its numbers. */
  static final int BAR_WIDTH = 78;

  private static final int TICK_SPACING = 14;

  private final BufferedImage page;
  private final Graphics2D pen;

  /** Values sampled to the size at which they are drawn. */
  record Plane(int width, int height, float[] values) {}

  Sheet(int width, int height) {
    page = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    pen = page.createGraphics();
    pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    pen.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    pen.setFont(new Font(Font.SANS_SERIF, Font.PLAIN, 13));
    pen.fillRect(0, 0, width, height);
    pen.setColor(Color.BLACK);
  }

  /** Writes within the line that starts at {@code y}. */
  void text(String text, int x, int y) {
    pen.drawString(text, x, y + LINE - 6);
  }

  void map(Plane plane, ColorScale scale, int x, int y) {
    int[] colors = new int[plane.values().length];
    Arrays.setAll(colors, i -> scale.rgb(plane.values()[i]));
    page.setRGB(x, y, plane.width(), plane.height(), colors, 0, plane.width());
  }

  void bar(ColorScale scale, int x, int y, int height) {
    for (int row = 0; row < height; row++) {
      pen.setColor(new Color(scale.rgb(scale.at(1 - row / (height - 1.0)))));
      pen.fillRect(x + 6, y + row, 12, 1);
    }
    pen.setColor(Color.BLACK);
    for (double share : new double[] {0, 0.5, 1}) {
      int baseline = y + 10 + (int) ((1 - share) * (height - 10));
      pen.drawString(Numbers.format(scale.at(share), 3) + scale.unit(), x + 23, baseline);
    }
  }

  /** Draws the mean axis of each cell, the longer the better its pixels agree. */
  void ticks(Plane azimuthDeg, boolean clockwise, int x, int y) {
    for (Region cell :
        new Region(0, 0, azimuthDeg.width(), azimuthDeg.height())
            .tiles(TICK_SPACING, TICK_SPACING)) {
      double cos = 0;
      double sin = 0;
      for (int row = cell.y(); row < cell.bottom(); row++) {
        for (int column = cell.x(); column < cell.right(); column++) {
          double doubled =
              Math.toRadians(2.0 * azimuthDeg.values()[row * azimuthDeg.width() + column]);
          cos += Double.isNaN(doubled) ? 0 : Math.cos(doubled);
          sin += Double.isNaN(doubled) ? 0 : Math.sin(doubled);
        }
      }
      double agreement = Math.hypot(cos, sin) / (TICK_SPACING * TICK_SPACING);
      if (agreement > 0.5) {
        double angle = Math.atan2(sin, cos) / (clockwise ? 2 : -2);
        double dx = 0.42 * TICK_SPACING * agreement * Math.cos(angle);
        double dy = 0.42 * TICK_SPACING * agreement * Math.sin(angle);
        double centreX = x + cell.x() + cell.width() / 2.0;
        double centreY = y + cell.y() + cell.height() / 2.0;
        pen.draw(new Line2D.Double(centreX - dx, centreY - dy, centreX + dx, centreY + dy));
      }
    }
  }

  /** Draws outlines over a map, whose pixels are {@code scale} times as large as theirs. */
  void outlines(List<Outline> outlines, double scale, Plane map, int x, int y) {
    Graphics2D clipped = (Graphics2D) pen.create(x, y, map.width(), map.height());
    List<String> names = names(outlines);
    for (boolean isEdging : new boolean[] {true, false}) {
      for (Outline outline : outlines) {
        Shape shape = outline.transformed(AffineTransform.getScaleInstance(scale, scale)).shape();
        stroke(clipped, shape, names.indexOf(outline.name()), isEdging);
      }
    }
    clipped.dispose();
  }

  /** Writes each name of the outlines beside its colour, in the line that starts at {@code y}. */
  void legend(List<Outline> outlines, int x, int y) {
    Graphics2D own = (Graphics2D) pen.create();
    List<String> names = names(outlines);
    for (int i = 0, left = x; i < names.size(); i++) {
      Shape dash = new Line2D.Double(left, y + LINE / 2.0, left + LINE, y + LINE / 2.0);
      stroke(own, dash, i, true);
      stroke(own, dash, i, false);
      text(names.get(i), left + LINE + 6, y);
      left += 2 * LINE + pen.getFontMetrics().stringWidth(names.get(i));
    }
    own.dispose();
  }

  private static List<String> names(List<Outline> outlines) {
    return outlines.stream().map(Outline::name).distinct().toList();
  }

  /** A black edging keeps a line visible on any colour of a map. */
  private static void stroke(Graphics2D pen, Shape shape, int index, boolean isEdging) {
    pen.setStroke(
        new BasicStroke(isEdging ? 3.5f : 1.8f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
    pen.setColor(isEdging ? Color.BLACK : index == 0 ? Color.WHITE : Palette.ofClass(index));
    pen.draw(shape);
  }

  /** Ends the drawing. */
  Cube toCube(Metadata source, String suffix) {
    pen.dispose();
    Metadata metadata =
        source.deriveRgb().withPixelSizeUm(Double.NaN).withName(source.stem() + suffix);
    return ImagePlusCubes.toCube(new ImagePlus(metadata.name(), page)).withMetadata(metadata);
  }
}
