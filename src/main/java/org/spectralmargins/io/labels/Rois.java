package org.spectralmargins.io.labels;

import ij.gui.ImageRoi;
import ij.gui.Line;
import ij.gui.PolygonRoi;
import ij.gui.Roi;
import ij.gui.ShapeRoi;
import ij.process.FloatPolygon;
import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;
import org.spectralmargins.image.Rasterizer;

/** Outlines as ImageJ ROIs, and back. */
public final class Rois {
  /** Marks an ROI as a result, and holds the {@link Extent} of its image. */
  private static final String EXTENT = "spectral-margins-extent";

  private static final String DRAWN_AS = "spectral-margins-name";

  /** The title of the picture that a result in the ROI Manager came with. */
  private static final String RUN = "spectral-margins-run";

  /** Marks a line from which zones were made, and which may therefore stay among the labels. */
  private static final String CUT = "spectral-margins-cut";

  private Rois() {}

  /** With an extent, the ROI is marked as a result on such an image; without, it is a label. */
  public static Roi toRoi(Outline outline, Optional<Extent> extent) {
    Roi roi = outline.shape() instanceof Line2D line ? toLine(line) : toArea(outline.shape());
    roi.setName(outline.name());
    roi.setStrokeColor(outline.color());
    if (extent.isPresent()) {
      roi.setProperty(EXTENT, extent.get().format());
      roi.setProperty(DRAWN_AS, ClassNames.of(outline.name()));
    }
    return roi;
  }

  /**
   * Whether one of our commands drew the ROI. An area that the user has renamed is a label of
   * theirs.
   */
  public static boolean isResult(Roi roi) {
    String drawnAs = roi.getProperty(DRAWN_AS);
    return drawnAs != null && (!roi.isArea() || drawnAs.equals(ClassNames.of(name(roi))));
  }

  /** An area or a straight line, with its own name and colour. Other ROIs have no outline. */
  public static Optional<Outline> toOutline(Roi roi) {
    String name = name(roi);
    Color color = Objects.requireNonNullElse(roi.getStrokeColor(), Palette.YELLOW);
    if (roi instanceof Line line) {
      return Optional.of(new Outline(name, ends(line), color));
    }
    return roi.isArea() && !(roi instanceof ImageRoi)
        ? Optional.of(new Outline(name, toShape(roi), color))
        : Optional.empty();
  }

  /**
   * The labels that ROIs draw. Lines and points label too, unless they are cuts or our own results.
   */
  public static OutlineLabels toLabels(String source, List<Roi> rois) {
    List<Outline> outlines = new ArrayList<>();
    for (Roi roi : rois) {
      String name = name(roi);
      if (roi.isArea()) {
        outlines.add(new Outline(ClassNames.of(name), toShape(roi), Palette.YELLOW));
      } else if (!isResult(roi) && roi.getProperty(CUT) == null) {
        strokes(roi)
            .forEach(
                stroke -> outlines.add(new Outline(ClassNames.of(name), stroke, Palette.YELLOW)));
      }
    }
    Optional<Extent> extent =
        rois.stream().findFirst().flatMap(roi -> Extent.parse(roi.getProperty(EXTENT)));
    return new OutlineLabels(source, outlines, extent);
  }

  /** The lines among some ROIs, which are marked as cuts. Areas are passed over. */
  public static List<Outline> takeAsCuts(String source, List<Roi> rois) {
    List<Outline> lines = new ArrayList<>();
    for (Roi roi : rois.stream().filter(each -> each.isLine() && !isResult(each)).toList()) {
      String name = name(roi);
      if (!(roi instanceof Line line)) {
        throw new BadInputException(
            "The ROI \"%s\" in %s is not a straight line, as each part of a cut must be."
                .formatted(name, source));
      }
      lines.add(new Outline(ClassNames.of(name), ends(line), Palette.YELLOW));
      roi.setProperty(CUT, "true");
    }
    return lines;
  }

  /** A line as its segments, and points as segments of no length. A wide line is an area. */
  private static List<Shape> strokes(Roi roi) {
    FloatPolygon points = roi instanceof Line line ? line.getFloatPoints() : roi.getFloatPolygon();
    int reach = roi.isLine() ? 1 : 0;
    // ImageJ puts them at the centres of the pixels that their coordinates name.
    List<Shape> segments =
        IntStream.range(reach, points.npoints)
            .<Shape>mapToObj(
                i ->
                    new Line2D.Double(
                        points.xpoints[i - reach] + 0.5,
                        points.ypoints[i - reach] + 0.5,
                        points.xpoints[i] + 0.5,
                        points.ypoints[i] + 0.5))
            .toList();
    if (!roi.isLine() || roi.getStrokeWidth() <= 1) {
      return segments;
    }
    return Stream.concat(segments.stream(), Stream.of(toShape(Roi.convertLineToArea(roi))))
        .toList();
  }

  /** ImageJ puts the ends of a line at the centres of the pixels that its coordinates name. */
  private static Roi toLine(Line2D line) {
    return new Line(line.getX1() - 0.5, line.getY1() - 0.5, line.getX2() - 0.5, line.getY2() - 0.5);
  }

  /** The inverse of {@link #toLine}. */
  private static Line2D ends(Line line) {
    return new Line2D.Double(line.x1d + 0.5, line.y1d + 0.5, line.x2d + 0.5, line.y2d + 0.5);
  }

  /** Without the picture's title that an earlier result is given. */
  public static String name(Roi roi) {
    String name = Objects.toString(roi.getName(), "");
    String prefix = runOf(roi) + ": ";
    return name.startsWith(prefix) ? name.substring(prefix.length()) : name;
  }

  public static String nameWithRun(Roi roi) {
    return runOf(roi).isEmpty() ? name(roi) : runOf(roi) + ": " + name(roi);
  }

  /** Empty unless {@link #setRun} has marked it. */
  public static String runOf(Roi roi) {
    return Objects.toString(roi.getProperty(RUN), "");
  }

  public static void setRun(Roi roi, String title) {
    roi.setProperty(RUN, title);
  }

  /** A single ring becomes a polygon, whose points the user can drag. */
  private static Roi toArea(Shape shape) {
    FloatPolygon polygon = new FloatPolygon();
    AtomicInteger rings = new AtomicInteger();
    Rasterizer.forEachRing(
        shape,
        ring -> {
          if (rings.incrementAndGet() == 1) {
            ring.forEach(point -> polygon.addPoint(point[0], point[1]));
          }
        });
    return rings.get() == 1 ? new PolygonRoi(polygon, Roi.POLYGON) : new ShapeRoi(shape);
  }

  private static Shape toShape(Roi roi) {
    if (roi instanceof ShapeRoi composite) {
      return AffineTransform.getTranslateInstance(roi.getXBase(), roi.getYBase())
          .createTransformedShape(composite.getShape());
    }
    // ImageJ measures ovals and plain rectangles on whole pixels, whatever outline it draws.
    boolean onWholePixels =
        roi.getType() == Roi.OVAL
            || (roi.getType() == Roi.RECTANGLE && roi.getCornerDiameter() == 0);
    if (onWholePixels) {
      return roi.getPolygon();
    }
    FloatPolygon polygon = roi.getFloatPolygon();
    Path2D path = new Path2D.Double(Path2D.WIND_EVEN_ODD);
    path.moveTo(polygon.xpoints[0], polygon.ypoints[0]);
    for (int i = 1; i < polygon.npoints; i++) {
      path.lineTo(polygon.xpoints[i], polygon.ypoints[i]);
    }
    path.closePath();
    return path;
  }
}
