package org.spectralmargins.learn.data;

import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Median;
import org.spectralmargins.image.Outline;
import org.spectralmargins.image.Palette;
import org.spectralmargins.io.labels.ClassNames;

/**
 * Labels from a pathologist's diagnoses along parallel cuts. Where two neighbouring cuts have the
 * same diagnosis, the strip between them takes it.
 *
 * @param zones named after their class, and numbered
 */
public record CutZones(int cuts, List<Outline> zones, List<String> notes) {
  private static final double MOST_TILT_DEG = 20;

  /** Segments lie on one cut if they are nearer than this share of the distance between cuts. */
  private static final double SAME_CUT = 0.4;

  /** A gap of this many usual ones has a cut in it of which nothing is known. */
  private static final double MISSING_CUT = 1.7;

  /** A straight segment, turned so that the cuts run along x, and from left to right. */
  private record Segment(String diagnosis, Point2D from, Point2D to) {
    double across() {
      return (from.getY() + to.getY()) / 2;
    }

    double length() {
      return to.getX() - from.getX();
    }

    double overlap(Segment other) {
      return Math.min(to.getX(), other.to.getX()) - Math.max(from.getX(), other.from.getX());
    }

    double yAt(double x) {
      return from.getY() + (to.getY() - from.getY()) * (x - from.getX()) / length();
    }
  }

  /**
   * Finds the zones between lines, each of which is named after its diagnosis.
   *
   * @param source what messages call the lines
   */
  public static CutZones of(String source, List<Outline> lines) {
    List<String> classes = ClassNames.distinct(lines.stream().map(Outline::name));
    double angle = direction(lines);
    List<Segment> segments =
        lines.stream()
            .map(line -> segment(source, line, angle, classes))
            .sorted(Comparator.comparingDouble(Segment::across))
            .toList();
    List<List<Segment>> cuts = cuts(source, segments);
    double[] gaps = new double[cuts.size() - 1];
    Arrays.setAll(gaps, i -> cuts.get(i + 1).get(0).across() - cuts.get(i).get(0).across());
    double usual = Arrays.stream(gaps).sorted().toArray()[(gaps.length - 1) / 2];

    List<Outline> zones = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    for (int i = 0; i < gaps.length; i++) {
      if (gaps[i] > MISSING_CUT * usual) {
        notes.add(
            "Cuts %s and %s are so far apart that one seems to be missing, so there is no zone between them."
                .formatted(i + 1, i + 2));
        continue;
      }
      for (Segment near : cuts.get(i)) {
        for (Segment far : cuts.get(i + 1)) {
          if (near.diagnosis().equals(far.diagnosis()) && near.overlap(far) >= 1) {
            Shape zone =
                AffineTransform.getRotateInstance(angle).createTransformedShape(between(near, far));
            Color color = Palette.series(classes.indexOf(near.diagnosis()));
            zones.add(new Outline(near.diagnosis() + "-" + (zones.size() + 1), zone, color));
          }
        }
      }
    }
    if (zones.isEmpty()) {
      throw new BadInputException(
          "No two neighbouring cuts in " + source + " have the same diagnosis side by side.");
    }
    return new CutZones(cuts.size(), zones, notes);
  }

  /** The mean of doubled angles, so that it does not matter from which end a line was drawn. */
  private static double direction(List<Outline> lines) {
    double cosines = 0;
    double sines = 0;
    for (Outline outline : lines) {
      Line2D line = (Line2D) outline.shape();
      double dx = line.getX2() - line.getX1();
      double dy = line.getY2() - line.getY1();
      cosines += dx * dx - dy * dy;
      sines += 2 * dx * dy;
    }
    return Math.atan2(sines, cosines) / 2;
  }

  private static Segment segment(
      String source, Outline outline, double angle, List<String> classes) {
    if (ClassNames.isAutomatic(outline.name())) {
      throw new BadInputException(
          "The line \"%s\" in %s has no diagnosis for a name, such as CIN3 or Healthy."
              .formatted(outline.name(), source));
    }
    Line2D line = (Line2D) outline.shape();
    AffineTransform turn = AffineTransform.getRotateInstance(-angle);
    Point2D a = turn.transform(line.getP1(), new Point2D.Double());
    Point2D b = turn.transform(line.getP2(), new Point2D.Double());
    double tilt = Math.atan(Math.abs((b.getY() - a.getY()) / (b.getX() - a.getX())));
    if (!(Math.toDegrees(tilt) <= MOST_TILT_DEG)) {
      throw new BadInputException(
          "The line \"%s\" in %s is not parallel to the other cuts."
              .formatted(outline.name(), source));
    }
    String diagnosis = classes.get(ClassNames.indexOf(classes, outline.name()));
    return a.getX() < b.getX() ? new Segment(diagnosis, a, b) : new Segment(diagnosis, b, a);
  }

  /** Segments that run side by side are on different cuts, which shows how far apart cuts are. */
  private static List<List<Segment>> cuts(String source, List<Segment> sorted) {
    DoubleStream.Builder distances = DoubleStream.builder();
    for (int i = 0; i < sorted.size(); i++) {
      Segment segment = sorted.get(i);
      sorted.stream()
          .skip(i + 1L)
          .filter(other -> segment.overlap(other) > Math.min(segment.length(), other.length()) / 2)
          .findFirst()
          .ifPresent(other -> distances.add(other.across() - segment.across()));
    }
    OptionalDouble apart = Median.of(distances.build().filter(distance -> distance >= 1));
    if (apart.isEmpty()) {
      throw new BadInputException(source + " has no two cuts that run side by side.");
    }
    List<List<Segment>> cuts = new ArrayList<>();
    double last = Double.NEGATIVE_INFINITY;
    for (Segment segment : sorted) {
      if (segment.across() - last > SAME_CUT * apart.getAsDouble()) {
        cuts.add(new ArrayList<>());
        last = segment.across();
      }
      cuts.get(cuts.size() - 1).add(segment);
    }
    return cuts;
  }

  /** Only as far as both run: beyond that the two cuts disagree, or one says nothing. */
  private static Shape between(Segment near, Segment far) {
    double left = Math.max(near.from().getX(), far.from().getX());
    double right = left + near.overlap(far);
    Path2D zone = new Path2D.Double(Path2D.WIND_EVEN_ODD);
    zone.moveTo(left, near.yAt(left));
    zone.lineTo(right, near.yAt(right));
    zone.lineTo(right, far.yAt(right));
    zone.lineTo(left, far.yAt(left));
    zone.closePath();
    return zone;
  }
}
